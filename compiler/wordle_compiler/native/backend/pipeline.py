"""From a module's kernels to one object file.

Left alone, numba optimises each function and makes machine code for it, and then again as part of
every caller. Here it only translates, and LLVM sees all the code of a part once.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from types import FunctionType
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils, codegen, compiler, cpu, funcdesc, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typing.templates import make_concrete_template

from wordle_compiler.native.backend import intrinsics, shortcuts
from wordle_compiler.native.backend.layouts import WORD, numba_type, read_value
from wordle_compiler.native.backend.parts import is_unit, units_called, units_in_parts
from wordle_compiler.native.objects import CHECKED, ObjectFile, Routine, target_machine

# Kernels allocate nothing, so reference counting is off: it would cost more than a small scan.
_OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "boundscheck": CHECKED,
}
_unit_names: set[str] = set()


def compile_part(file: ObjectFile, part: int) -> bytes:
    """The machine code. Each kernel is a C function of its own name that takes a frame of words."""
    context, parts = cpu_target.target_context, units_in_parts(file)
    library = context.codegen().create_library(file.module)
    entries, units = context.create_module(file.module), parts.pop(part)
    public = {callee.name for unit in chain(*parts) for callee in units_called(unit)}
    for unit in units:
        dispatcher, signature = _dispatcher(unit, file.cell), _signature(unit, file.cell)
        dispatcher.compile(signature)
        compiled = dispatcher.overloads[signature.args]
        library.add_linking_library(compiled.library)
        if unit in file.kernels():
            _add_entry(context, entries, unit.function.__name__, compiled)
            public.add(unit.function.__name__)
    library.add_ir_module(entries)
    module = binding.parse_assembly(str(context.create_module(file.module)))
    for each in _with_callees(library, set()):
        for text in each.texts:
            module.link_in(binding.parse_assembly(text))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in public:
            value.linkage = "internal"
    return _optimise(module)


def _optimise(module: Any) -> bytes:
    machine = target_machine()
    module.data_layout = str(machine.target_data)
    # The kernels state their own vectors. Vectorising or unrolling their short scalar loops as
    # well would slow both the compiler and the code.
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _add_entry(context: Any, module: Any, name: str, compiled: Any) -> None:
    """The frame's first word takes the result. The C function returns 1 if a check failed."""
    signature, flag = compiled.signature, ir.IntType(32)
    entry = ir.Function(module, ir.FunctionType(flag, [WORD.as_pointer()]), name)
    builder, (frame,) = ir.IRBuilder(entry.append_basic_block()), entry.args
    values, offset = [], 1
    for kind in signature.args:
        values.append(read_value(context, builder, kind, builder.gep(frame, [WORD(offset)])))
        offset += 1 + getattr(kind, "ndim", 0)
    status, result = context.call_internal_no_propagate(builder, compiled.fndesc, signature, values)
    if signature.return_type != types.none:
        builder.store(context.cast(builder, result, signature.return_type, types.int64), frame)
    builder.ret(builder.zext(status.is_error, flag))


def _signature(unit: Routine, cell: str) -> Any:
    *arguments, result = (numba_type(kind, cell) for kind in unit.kinds())
    return result(*arguments)


@cache
def _callee(routine: Routine, cell: str) -> Any:
    """What numba calls for the routine."""
    if routine.role == "primitive":
        return getattr(intrinsics, routine.function.__name__)
    if not is_unit(routine):
        return _dispatcher(routine, cell)
    signature = _signature(routine, cell)

    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        kind = convention.get_function_type(signature.return_type, signature.args)
        function = cgutils.get_or_insert_function(builder.module, kind, routine.name)
        status, result = convention.call_function(
            builder, function, signature.return_type, signature.args, values
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    key = partial(routine)  # Numba tells functions by identity, and each cell needs its own.
    template = make_concrete_template(routine.name, key, [signature])
    cpu_target.typing_context.insert_user_function(key, template)
    cpu_target.target_context.insert_func_defn([(call, key, signature.args)])
    return key


@cache
def _dispatcher(routine: Routine, cell: str) -> Any:
    """Compiles the routine. Its module's globals become numba's objects."""
    function, scope = routine.function, dict(routine.function.__globals__)
    for name, value in routine.globals_used():
        if isinstance(value, Routine):
            scope[name] = _callee(value, cell)
    if is_unit(routine):
        _unit_names.add(routine.name)
    options = _OPTIONS | {"forceinline": routine.role == "inline"}
    copy = FunctionType(function.__code__, scope)
    return _Dispatcher(copy, targetoptions=options, pipeline_class=_Pipeline)


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    """Passes integers between kernels as int64, so that each is compiled once."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = [types.int64 if isinstance(a, types.Integer) else types.unliteral(a) for a in args]
        return super().get_call_template(tuple(plain), kws)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Typing(typed_passes.NopythonTypeInference):  # type: ignore[misc]
    """Lets a step return a view, which numba allows only where it counts references."""

    _name = "typing_with_views"

    def run_pass(self, state: Any) -> Any:
        context = state.targetctx
        state.targetctx = context.subtarget(enable_nrt=True)
        try:
            return super().run_pass(state)
        finally:
            state.targetctx = context


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Only the passes that plain loops over arrays need."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("kernel")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            _Typing,
            typed_passes.PreLowerStripPhis,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(each)
        passes.finalize()
        return [passes]


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Keeps a function's LLVM text and the libraries that it calls, and makes no machine code."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.texts: list[str] = []

    def add_ir_module(self, module: Any) -> None:
        self.texts.append(str(module))

    def finalize(self) -> None:
        self._finalized = True


def _with_callees(library: _Library, seen: set[_Library]) -> Iterator[_Library]:
    if library not in seen:
        seen.add(library)
        yield library
        for callee in library._linking_libraries:
            yield from _with_callees(callee, seen)


def _mangle(_: Any, name: str, *arguments: Any, **keywords: Any) -> Any:
    """Numba's name for a function differs from one process to the next. A unit keeps its own."""
    return name if name in _unit_names else funcdesc.default_mangler(name, *arguments, **keywords)


shortcuts.patch(cpu.CPUContext, "mangler", _mangle)
shortcuts.patch(codegen.JITCPUCodegen, "_library_class", _Library)
# Numba expects a built-in function for each routine that it compiles, but only uses it as a key.
shortcuts.patch(cpu.CPUContext, "get_executable", lambda *_: object().__sizeof__)
shortcuts.install()
