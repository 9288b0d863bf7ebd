"""Changing one thing in some JSON data."""

MISSING = object()


def changed(document, path, value):
    *parents, last = path
    place = document
    for key in parents:
        place = place[key]
    if value is MISSING:
        del place[last]
    else:
        place[last] = value
    return document


def paths(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [path, *(found for key in list(keys)[:20] for found in paths(value[key], (*path, key)))]
