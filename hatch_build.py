"""Puts the browser libraries in static/lib/ before a wheel is packed, so running it needs no Node."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BrowserLibraries(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from socialgraph.runtime import browser_libraries

        browser_libraries.ensure()
        if version != "editable":
            build_data["force_include"].update(static="socialgraph/static", templates="socialgraph/templates")
