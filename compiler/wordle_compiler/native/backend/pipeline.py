"""From a module's kernels to one object file.

Left alone, numba optimises each function and makes machine code for it, and then again as part of
every caller. Here it only translates, and LLVM sees all the code once.
"""

from collections.abc import Iterator
from types import FunctionType
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils, codegen, compiler, cpu, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import CPUDispatcher, cpu_target
from numba.cpython import slicing

from wordle_compiler.native.backend import intrinsics
from wordle_compiler.native.backend.layouts import WORD, numba_type, read_value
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


def compile_object(file: ObjectFile) -> bytes:
    """The machine code. Each kernel is a C function of its own name that takes a frame of words."""
    context = cpu_target.target_context
    library = context.codegen().create_library(file.module)
    entries = context.create_module(file.module)
    for kernel in file.kernels():
        kinds = tuple(numba_type(kind, file.cell) for kind in kernel.argument_kinds())
        dispatcher = _dispatcher(kernel)
        dispatcher.compile(kinds)
        _add_entry(context, entries, kernel.function.__name__, dispatcher.overloads[kinds])
        library.add_linking_library(dispatcher.overloads[kinds].library)
    library.add_ir_module(entries)
    module = binding.parse_assembly(str(context.create_module(file.module)))
    for each in _with_callees(library, set()):
        for text in each.texts:
            module.link_in(binding.parse_assembly(text))
    public = {kernel.function.__name__ for kernel in file.kernels()}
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


_dispatchers: dict[Routine, Any] = {}


def _dispatcher(routine: Routine) -> Any:
    """What numba calls for the routine. Its module's globals become numba's objects too."""
    if routine.role == "primitive":
        return getattr(intrinsics, routine.function.__name__)
    if routine not in _dispatchers:
        function, scope = routine.function, dict(routine.function.__globals__)
        copy = FunctionType(function.__code__, scope)
        options = _OPTIONS | {"forceinline": routine.role == "inline"}
        _dispatchers[routine] = _Dispatcher(copy, targetoptions=options, pipeline_class=_Pipeline)
        for name, value in routine.globals_used():
            if isinstance(value, Routine):
                scope[name] = _dispatcher(value)
    return _dispatchers[routine]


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
            typed_passes.IRLegalization,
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


def _cut_slice(builder: Any, bounds: Any, size: Any) -> None:
    """Kernels' slices run forwards, so only the end may need to be brought in."""
    bounds.stop = builder.select(builder.icmp_signed("<", bounds.stop, size), bounds.stop, size)


# Functions that call each other end up in one module, so they need only each other's names.
codegen.JITCPUCodegen.insert_unresolved_ref = lambda _, builder, kind, name: (
    cgutils.get_or_insert_function(builder.module, kind, name)
)
codegen.JITCPUCodegen._library_class = _Library
# Numba wants a built-in function for each, but only uses it to tell them apart.
cpu.CPUContext.get_executable = lambda *_: object().__sizeof__
slicing.fix_slice = _cut_slice
slicing.fix_index = lambda builder, index, size: index  # No index counts from the end.
