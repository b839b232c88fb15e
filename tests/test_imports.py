"""No module imports itself by way of others.

import-linter checks this among siblings, but not for a cycle through a package's ``__init__``.
"""

from graphlib import TopologicalSorter

import grimp


def test_no_imports_form_a_cycle_but_for_a_value_drawing_itself():
    graph = grimp.build_graph("pybridgecore", cache_dir=None)
    graph.remove_import(importer="pybridgecore.game.drawable", imported="pybridgecore.render")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "pybridgecore.table.table" in TopologicalSorter(imports).static_order()
