"""Compiling with less than half of the work that numba would do.

numba optimises each function and makes machine code of it, and does both again in every caller.
Here a function is only translated, and the kernel that reaches it is optimised once, as a whole.
"""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, attr-defined"

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from numba import types
from numba.core import codegen, compiler, errors
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from pybridgecore.kernels.collector import collector_paused

# They serve what no kernel has: `with`, closures, `literal_unroll`, fused array arithmetic, and
# branches that cannot be typed.
_IDLE_PASSES = {
    "annotate_types",
    "dead_branch_prune",
    "find_literally",
    "inline_closure_likes",
    "inline_overloads",
    "literal_unroll",
    "LiteralPropagation",
    "make_function_op_code_to_jit_function",
    "nopython_rewrites",
    "rewrite_semantic_constants",
    "with_lifting",
}
# It marks where each reference is dropped, which matters only to code that counts them.
_COUNTING_PASS = "ir_legalization"


class Pipeline(compiler.Compiler):
    """numba's passes, less those that would find nothing to do."""

    def define_pipelines(self) -> Any:
        state = self.state
        if state.library is None:
            state.library = _Whole(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        idle = _IDLE_PASSES if state.flags.nrt else {*_IDLE_PASSES, _COUNTING_PASS}
        (manager,) = super().define_pipelines()
        manager.passes = [each for each in manager.passes if each[0].name() not in idle]
        manager.finalize()
        return [manager]


class _Whole(codegen.JITCodeLibrary):
    """Code that is optimised in one go, once all its parts are linked in."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        made = self._codegen._module_pass_manager()
        # With LLVM's newer pass manager, numba gives its builder too.
        passes, *builder = made if isinstance(made, tuple) else [made]
        passes.run(self._final_module, *builder)

    def finalize(self) -> None:
        self._linking_libraries = _callers_first(self)
        super().finalize()


class _Part(_Whole):
    """Code that is only ever linked into a whole, which also links in whatever it calls."""

    def finalize(self) -> None:
        self._finalized = True


def _callers_first(library: Any) -> list[Any]:
    """All that a library reaches, in order, since the linker takes only what is already called."""
    found: dict[Any, None] = {}

    def visit(caller: Any) -> None:
        for callee in caller._linking_libraries:
            if callee not in found:
                visit(callee)
                found[callee] = None

    visit(library)
    return [*reversed(found)]


def translated(function: Any, kinds: Any, returns: Any, library: Any, **options: object) -> Any:
    """Add a function to a library, for other compiled code to call. ``options`` are flags."""
    flags: Any = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    for name, value in options.items():
        setattr(flags, name, value)
    contexts = cpu_target.typing_context, cpu_target.target_context
    return compiler.compile_extra(*contexts, function, kinds, returns, flags, {}, library, Pipeline)


def make_callable(function: Callable[..., Any], *, inlined: bool, allocates: bool) -> None:
    """Let compiled code call a plain function, with all its arguments given by position."""

    @cache
    def outcome(*kinds: Any) -> Any:
        part = _Part(cpu_target.target_context.codegen(), function.__qualname__)
        try:
            return translated(function, kinds, None, part, forceinline=inlined, nrt=allocates)
        except errors.TypingError as fault:
            # numba asks several times, at each level of calls.
            return fault

    def generic(_: Any, kinds: Any, keywords: Any) -> Any:
        # One version serves every constant: LLVM specialises it where that pays.
        found = None if keywords else outcome(*map(types.unliteral, kinds))
        if isinstance(found, Exception):
            raise found
        return found and found.signature

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found = outcome(*signature.args)
        # The caller may be a function of numba's own making, which links only what it is given.
        context.add_linking_libs([found.library, *_callers_first(found.library)])
        return context.call_internal(builder, found.fndesc, found.signature, arguments)

    typer = type("Typer", (AbstractTemplate,), {"key": staticmethod(function), "generic": generic})
    infer_global(function, types.Function(typer))
    lower_builtin(function, types.VarArg(types.Any))(lower)


@contextmanager
def quickly() -> Iterator[None]:
    """For the time of one compilation, type each operation on ints once, and collect no garbage.

    numba types ``a & b`` afresh wherever it stands, and first tries it as an operation on arrays.
    """
    usual = types.Function.get_call_type
    remembered = cache(lambda function, context, *kinds: usual(function, context, kinds, {}))

    def get_call_type(function: Any, context: Any, kinds: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(kind, types.Integer | types.Boolean) for kind in kinds):
            return usual(function, context, kinds, keywords)
        return remembered(function, context, *map(types.unliteral, kinds))

    # The lock keeps out whatever else the program compiles.
    with global_compiler_lock, collector_paused():
        types.Function.get_call_type = get_call_type  # type: ignore[assignment, method-assign]
        try:
            yield
        finally:
            del types.Function.get_call_type
