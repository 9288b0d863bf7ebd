export const byId = (id) => document.getElementById(id);

// Strings become text nodes, so a player's name can never become markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}
