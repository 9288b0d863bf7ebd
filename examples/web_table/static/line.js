// The connection to the server. It says when it is down, and never queues anything for later.
const NO_SUCH_SEAT = 4404;
const RETRY = 1000;
const PATIENCE = 4000;

// onState gets "up", "down" or "gone", and any cause that the server gave.
// Anything sent is answered, so silence means "down".
export function openLine(onMessage, onState) {
  let socket, watchdog;
  let query = ""; // Only the first connection shows that a person is there.

  function expectAnswer() {
    watchdog ??= setTimeout(drop, PATIENCE);
  }

  function calm() {
    clearTimeout(watchdog);
    watchdog = undefined;
  }

  function drop({ code, cause } = {}) {
    if (!socket) return;
    calm();
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
    onState(code === NO_SUCH_SEAT ? "gone" : "down", cause);
    if (code !== NO_SUCH_SEAT) setTimeout(connect, cause ? RETRY * 10 : RETRY);
  }

  function connect() {
    socket = new WebSocket(`${origin.replace("http", "ws")}${location.pathname}${query}`);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.fatal) return drop({ cause: message.fatal });
      query = "?again";
      calm();
      onState("up");
      onMessage(message);
    };
    expectAnswer();
  }

  addEventListener("offline", drop);
  connect();

  return function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    expectAnswer();
  };
}
