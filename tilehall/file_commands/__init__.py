"""Commands that only read files. They run without Django, so they need no database and start quickly.

Each is a module here, named for the command, with `main(arguments) -> int`.
"""

import pkgutil


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
