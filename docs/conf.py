import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.append(str(Path(__file__).parent))

project = "quickquash"
release = installed_version("quickquash")
copyright = "The quickquash contributors"

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.graphviz",
    "sphinx.ext.viewcode",
    "api_reference",
    "links",
]
exclude_patterns = ["_build"]
html_theme = "furo"
myst_heading_anchors = 3
myst_enable_extensions = ["deflist"]
graphviz_output_format = "svg"

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # api_reference.py adds them.
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"
