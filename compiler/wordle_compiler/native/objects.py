"""The kernels of one module, with all that they call, as one object file.

It is compiled in parts, side by side. A warm run loads it with llvmlite and never imports numba.
"""

import ctypes
import hashlib
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import msgpack

from solver_runtime.terminal import note
from wordle_compiler.native.arrays import Field
from wordle_compiler.native.structs import Struct
from wordle_compiler.system.cache import KERNELS
from wordle_compiler.system.errors import CompileError
from wordle_compiler.system.purposes import describe_kernels

CHECKED = os.environ.get("WORDLE_TREE_DEBUG") == "1"
"""Whether kernels check every index."""
PARTS = 2
"""How many processes compile an object file together."""
START_OF_CODE = b"\0machine code\0"
"""In the backend's output, this ends whatever Python and the libraries have printed."""
_KILLED = -9
"""The exit code of a process that got SIGKILL."""


class Routine:
    """A function that is marked for compiling."""

    def __init__(self, function: Callable[..., Any], role: str) -> None:
        self.function, self.role = function, role
        self.name = f"{function.__module__}.{function.__name__}"

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    @cached_property
    def kinds(self) -> list[Any]:
        """What the annotations say of each argument, and last of the result.

        A kernel's arguments are each an `int`, a `bool`, a `Field` or a subclass of `Struct`.
        """
        annotations = self.function.__annotations__.values()
        return [getattr(each, "__metadata__", [each])[0] for each in annotations]

    def globals_used(self) -> Iterator[tuple[str, Any]]:
        """The globals that its code names. Only a step may call itself.

        Where another routine's code has its own name, that is the name of an attribute.
        """
        scope = self.function.__globals__
        used = ((name, scope[name]) for name in self.function.__code__.co_names if name in scope)
        return ((name, value) for name, value in used if value is not self or self.role == "step")


class ObjectFile(NamedTuple):
    module: str
    cell: str

    def kernels(self) -> list[Routine]:
        routines = (r for r in vars(import_module(self.module)).values() if isinstance(r, Routine))
        return [r for r in routines if r.role == "kernel" and r.function.__module__ == self.module]

    def name(self) -> str:
        """A hash of everything that decides the machine code, and of nothing else."""
        seen: set[Routine] = set()
        sources = [(_source(k, seen), _source(k.kinds[:-1], seen)) for k in self.kernels()]
        digest = hashlib.sha256(repr((self, sources, _toolchain())).encode()).hexdigest()
        return f"{self.module.rpartition('.')[2]}-{digest[:32]}"


def _source(value: Any, seen: set[Routine]) -> Any:
    """A routine's code with all that it refers to, but without comments and line numbers."""
    if isinstance(value, Routine):
        if value in seen or value.role == "primitive":
            return value.name
        seen.add(value)
        used = [found for _, found in value.globals_used()]
        body = _source([value.function.__code__, *used], seen)
        return value.name, value.role, value.kinds, body
    if isinstance(value, CodeType):
        return value.co_argcount, value.co_code, value.co_names, value.co_consts
    if isinstance(value, Field):
        return value.dtype, len(value.extents)
    if isinstance(value, list):
        return [_source(item, seen) for item in value]
    if isinstance(value, type) and issubclass(value, Struct):
        return list(value.fields), _source(list(value.fields.values()), seen)
    return value.__name__ if isinstance(value, ModuleType) else value


@cache
def _toolchain() -> tuple[Any, ...]:
    """The backend's own source, the versions of the libraries, and the processor."""
    import llvmlite

    numba = find_spec("numba")
    assert numba and numba.origin
    here = Path(__file__).parent
    files = [Path(numba.origin).with_name("_version.py"), *sorted(here.rglob("*.py"))]
    sources = hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()
    return sources, llvmlite.__version__, sys.implementation.cache_tag, _processor(), CHECKED


@cache
def _processor() -> tuple[str, str, str]:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    features = binding.get_host_cpu_features().flatten()
    return binding.get_process_triple(), binding.get_host_cpu_name(), features


def has_wide_vectors() -> bool:
    """Whether one instruction of this processor handles 64 bytes."""
    _, _, features = _processor()
    return "+avx512bw" in features.split(",")


def target_machine() -> Any:
    """LLVM's description of this processor."""
    from llvmlite import binding

    triple, name, features = _processor()
    target = binding.Target.from_triple(triple)
    return target.create_target_machine(name, features, opt=2, codemodel="jitdefault", jit=True)


_lock = threading.Lock()
LOADED: dict[ObjectFile, Any] = {}


def load_objects(files: Sequence[ObjectFile], is_silent: bool = False) -> list[Any]:
    """For each file, the engine that holds its machine code for as long as this process lives."""
    with _lock:
        missing = {}
        for file in files:
            if file not in LOADED:
                _check_executable_memory()
                if cached := KERNELS.get(name := file.name()):
                    LOADED[file] = _link(file, cached)
                else:
                    missing[file] = name
        if missing:
            if not is_silent:
                note(f"Compiling {describe_kernels(list(missing))}; later runs reuse the result.")
            for (file, name), packed in zip(missing.items(), _compile(missing), strict=True):
                LOADED[file] = _link(file, packed)  # First, so that only code that links is kept.
                KERNELS.put(name, packed)
        return [LOADED[file] for file in files]


def _check_executable_memory() -> None:
    from llvmlite import binding

    try:
        binding.check_jit_execution()
    except OSError:
        raise CompileError(
            "this system forbids executable memory, which a search needs: allow it for Python "
            "(execmem in SELinux, or MemoryDenyWriteExecute=no in systemd)"
        ) from None


def _link(file: ObjectFile, packed: bytes) -> Any:
    """llvmlite does not report a failed link, and the first call would then crash.

    If one outside symbol is missing, LLVM fills in none. So we refer to one of our own, and look.
    """
    from llvmlite import binding

    binding.add_symbol("wordle_tree_outside", 1)
    probe = "@wordle_tree_outside = external global i8\n@probe = global ptr @wordle_tree_outside"
    engine = binding.create_mcjit_compiler(binding.parse_assembly(probe), target_machine())
    for part in msgpack.unpackb(packed):
        engine.add_object_file(binding.ObjectFileRef.from_data(part))
    engine.finalize_object()
    address = engine.get_global_value_address("probe")
    if not (address and ctypes.c_void_p.from_address(address).value):
        raise CompileError(
            f"could not link {describe_kernels([file])}: it calls a function that is missing here; "
            "install wordle-tree again, with the version of numba that it asks for"
        )
    return engine


def _compile(names: dict[ObjectFile, str]) -> list[bytes]:
    """The machine code of each file. Each process compiles one part of every file."""
    from subprocess import PIPE, STDOUT, Popen

    jobs = [word for file, name in names.items() for word in (*file, name)]
    backend = [sys.executable, "-P", "-Wignore", "-m", f"{__package__}.backend"]
    folders = [os.path.abspath(entry) for entry in sys.path if isinstance(entry, str)]
    # The backend must see the same byte code as this process, and `python -O` changes that code.
    settings = {"PYTHONPATH": os.pathsep.join(folders), "PYTHONOPTIMIZE": str(sys.flags.optimize)}
    # In the user's folder, numba would obey a file called .numba_config.yaml.
    surroundings: Any = {"env": os.environ | settings, "cwd": Path(__file__).parent}
    with ExitStack() as stack:
        workers, parts = list[Any](), []
        for part in range(PARTS):
            command = [*backend, str(part), *jobs]
            workers.append(Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, **surroundings))
            stack.enter_context(workers[-1])
            stack.callback(workers[-1].kill)
        for worker in workers:
            printed, _, code = worker.stdout.read().partition(START_OF_CODE)
            if worker.wait() or not code:
                raise _failure(list(names), worker.returncode, printed.decode(errors="replace"))
            parts.append(msgpack.unpackb(code))
    return [msgpack.packb(of_one_file) for of_one_file in zip(*parts, strict=True)]


def _failure(files: Sequence[ObjectFile], code: int, errors: str) -> CompileError:
    """The message has the cause in one line, and a note has all that the backend printed."""
    # Numba's errors run on for many lines, so the line that names the exception is preferred.
    lines = re.findall(r"(?m)^[\w.]*Error\b.*", errors) or errors.strip().splitlines()
    if code < 0:
        cause = f"the compiler was ended by signal {-code}"
        cause += ", as happens when memory runs out" if code == _KILLED else ""
    else:
        cause = lines[-1] if lines else f"the compiler ended with exit code {code}"
    error = CompileError(f"could not compile {describe_kernels(files)}: {cause}")
    error.add_note(errors)
    return error
