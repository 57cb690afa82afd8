"""From a map's output to a reducer's groups: collect, sort, route, spill, merge, group."""
