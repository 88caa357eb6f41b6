"""Machine-checked verdicts on mathematical claims. The public names are listed in `claimbook.api`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimbook.api import *  # noqa: F403
    from claimbook.language.elementary import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a cached `verify` never imports a solver.
        if name != "__all__" and (name.startswith("__") or find_spec(f"claimbook.{name}")):
            raise AttributeError(name)
        api = import_module("claimbook.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'claimbook' has no attribute {name!r}", name=name, obj=api)
        globals().update({public: getattr(api, public) for public in api.__all__})
        return getattr(api, name)
