"""Static analysis for editors, with results in offsets and plain records. Nothing here runs the source."""

from glassjs.analysis.artifact_data import artifact_data
from glassjs.analysis.control_flow import Graph, as_dot, control_flow
from glassjs.analysis.declared_tests import DeclaredTest, declared_tests
from glassjs.analysis.decorations import location_hints, paused_variables, size_of, written_functions
from glassjs.analysis.diagnostics import diagnose
from glassjs.analysis.document import Analysis
from glassjs.analysis.hover import Hover, hover
from glassjs.analysis.imports import Neighbours
from glassjs.analysis.listing.folds import folds
from glassjs.analysis.listing.lines import Line, ListingError, Span, link_targets
from glassjs.analysis.listing.passes import PASSES, SIDES, passes_of
from glassjs.analysis.listing.python import Run, read_run
from glassjs.analysis.listing.stages import OPTIMISER_STAGES, STAGES, ListingOptions, compile_with_v8, source_listing
from glassjs.analysis.navigation import definition, occurrences
from glassjs.analysis.symbols import Symbol, outline
from glassjs.bytecode.artifact import FunctionInfo
from glassjs.bytecode.disassembler import Piece, printable
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.file_types import is_source_file
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError

__all__ = [
    "OPTIMISER_STAGES",
    "PASSES",
    "SIDES",
    "STAGES",
    "Analysis",
    "DeclaredTest",
    "Diagnostic",
    "FunctionInfo",
    "Goal",
    "Graph",
    "Hover",
    "Line",
    "ListingError",
    "ListingOptions",
    "Neighbours",
    "Piece",
    "Run",
    "Source",
    "SourceError",
    "Span",
    "Symbol",
    "artifact_data",
    "as_dot",
    "compile_with_v8",
    "control_flow",
    "declared_tests",
    "definition",
    "diagnose",
    "folds",
    "hover",
    "is_source_file",
    "link_targets",
    "location_hints",
    "occurrences",
    "outline",
    "passes_of",
    "paused_variables",
    "printable",
    "read_run",
    "size_of",
    "source_listing",
    "written_functions",
]
