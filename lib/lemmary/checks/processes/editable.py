"""Importing from an editable install's folder, which a check may not list."""

import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location


class _KnownModules:
    def __init__(self, modules: dict[str, str]) -> None:
        self._modules = modules

    def find_spec(self, fullname: str, target: object = None) -> ModuleSpec | None:
        path = self._modules.get(fullname)
        if path is None:
            return None
        if not os.path.isdir(path):
            return spec_from_file_location(fullname, path)
        if os.path.isfile(init := os.path.join(path, "__init__.py")):
            return spec_from_file_location(fullname, init)
        namespace = ModuleSpec(fullname, None)
        namespace.submodule_search_locations = [path]
        return namespace


def install(folders: dict[str, dict[str, str]]) -> None:
    for folder, modules in folders.items():
        sys.path_importer_cache[folder] = _KnownModules(modules)
