"""Times every interface beside its reference implementation, as one table."""

import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

import measure
from measure import BUILD, ROOT
from report import format_milliseconds, format_table

RUN_COUNT = 3
SAMPLES_PER_RUN = 4
SAMPLE_SECONDS = 0.1
NPM_SAMPLE_SECONDS = 0.6  # V8 optimizes WebAssembly only after a while
DRIVER = BUILD / "glspv-bench-interfaces"

Entry = list[str]  # paths and flags


@dataclass
class Settings:
    directory: Path  # for temporary files
    shaderc: Path  # the prefix of the reference libraries
    npm_reference: Path | None  # @webgpu/glslang; None omits the npm package
    lists: Sequence[Path]
    quick: bool
    counts_instructions: bool


@dataclass
class Contestant:
    name: str
    backend: str
    mode: str
    libraries: Sequence[Path | str] = ()


@dataclass
class Interface:
    title: str
    inputs: Sequence[str]
    glspv: Contestant
    reference: Contestant


@dataclass
class Row:
    interface: Interface
    input_name: str
    entries: Path
    # For each sample: the seconds of each entry with glspv, and with the reference.
    samples: list[list[list[float]]] = field(default_factory=list)


def read_list(path: Path) -> list[Entry]:
    """Each line has a path relative to the list, and optionally a tab and glslc's flags."""
    lines = (line.partition("\t") for line in path.read_text("utf-8-sig").splitlines() if line)
    return [[str(path.resolve().parent / name), *shlex.split(flags)] for name, _, flags in lines]


def collect_inputs(settings: Settings) -> dict[str, list[Entry]]:
    if settings.lists:
        lists = {path.stem: read_list(path) for path in settings.lists}
        return {name: entries[::len(entries) // 16 + 1 if settings.quick else 1]
                for name, entries in lists.items()}
    bench = ROOT / "bench"
    variants = (bench / "scene/scene.variants").read_text("utf-8").splitlines()
    large = str(bench / "programs/crt.frag")
    return {
        "1 KB": [[str(path)] for path in sorted(bench.glob("typical/*"))],
        "40 KB": [[large]],
        "scene variants": [[str(bench / "scene/scene.frag"), *line.split()[2:]]
                           for line in variants if line.startswith("-o")],
        "2 KB program": [[str(bench / f"programs/lit.{stage}") for stage in ("vert", "frag")]],
        "40 KB program": [[str(bench / "programs/crt.vert"), large]],
    }


def list_interfaces(settings: Settings) -> list[Interface]:
    lib = settings.shaderc / "lib"
    shaders = [path.stem for path in settings.lists] or ["1 KB", "40 KB"]
    variants = [] if settings.lists else ["scene variants"]
    programs = [] if settings.lists else ["2 KB program", "40 KB program"]

    def call_native(mode: str, name: str = "glspv") -> Contestant:
        return Contestant(name, "native", mode)

    def call_shaderc(mode: str) -> tuple[Contestant, Contestant]:
        return (Contestant("glspv", "shaderc", mode, [BUILD / "libglspv-shaderc.so"]),
                Contestant("libshaderc", "shaderc", mode, [lib / "libshaderc.so"]))

    def call_glslang(mode: str) -> Contestant:
        return Contestant("glslang", "glslang", mode,
                          [lib / "libglslang.so", lib / "libglslang-default-resource-limits.so"])

    def call_mesa(mode: str) -> Contestant:
        return Contestant("Mesa", "mesa", mode, ["libEGL.so.1", "libOpenGL.so.0"])

    plain, link = call_native("plain", "a plain compile"), call_native("gl-link", "a link")
    interfaces = [
        Interface("Warm compile", shaders + variants, *call_shaderc("plain")),
        Interface("`-O`", shaders, *call_shaderc("optimize")),
        Interface("With a cache", variants, call_native("cached"),
                  call_native("plain", "no cache")),
        Interface("`--gl` compile", programs, call_native("gl-compile"), call_mesa("gl-compile")),
        Interface("`--gl` compile and link", programs, link, call_mesa("gl-link")),
        Interface("`-fsyntax-only`", shaders, call_native("syntax"), call_glslang("syntax")),
        Interface("`-E`", shaders, *call_shaderc("preprocess")),
        Interface("`-g`", shaders, *call_shaderc("debug")),
        Interface("`-gV`", shaders, call_native("full-debug"), call_glslang("full-debug")),
        Interface("With reflection", shaders, call_native("reflect"), plain),
        Interface("With reflection as JSON", shaders, call_native("json"), plain),
        Interface("`--robust`", shaders, call_native("robust"), plain),
        Interface("`--check`", shaders, call_native("check"), plain),
        Interface("Joining separable programs", programs, call_native("join"), link),
        Interface("Loading a program binary", programs, call_native("load"), link),
        Interface("A failing compile", shaders, *call_shaderc("failure")),
        Interface("glslang's C interface", shaders,
                  Contestant("glspv", "glslang", "plain", [BUILD / "libglspv-glslang.so"]),
                  call_glslang("plain")),
    ]
    if settings.npm_reference and not settings.lists and not settings.counts_instructions:
        interfaces.append(Interface(
            "The npm package", shaders,
            Contestant("glspv", "npm", "", [ROOT / "build-wasm/package/node.cjs"]),
            Contestant("`@webgpu/glslang`", "npm", "", [settings.npm_reference])))
    return interfaces


def build_command(contestant: Contestant, seconds: float, entries: Path) -> list[str]:
    program = (["node", ROOT / "bench/interfaces/npm.mjs"] if contestant.backend == "npm"
               else [DRIVER, contestant.backend, contestant.mode])
    return [str(argument) for argument in (*program, seconds, entries, *contestant.libraries)]


def format_comparison(runs: Sequence[Sequence[float]], reference_name: str) -> list[str]:
    """Each run has glspv's seconds, and then those of the reference."""
    glspv, reference = (format_milliseconds(median(column)) for column in zip(*runs))
    return [glspv, reference_name, reference, f"{median(b / a for a, b in runs):.2f}×"]


def take_sample(row: Row) -> None:
    seconds = NPM_SAMPLE_SECONDS if row.interface.glspv.backend == "npm" else SAMPLE_SECONDS
    outputs = [measure.capture_output(*build_command(contestant, seconds, row.entries))
               for contestant in (row.interface.glspv, row.interface.reference)]
    row.samples.append([list(map(float, output.split())) for output in outputs])


def compare_times(row: Row) -> tuple[int, list[str]]:
    """Returns the number of entries that both contestants compile, and the cells for those."""
    runs = []
    for run in range(RUN_COUNT):
        best_times = [map(min, zip(*samples)) for samples in zip(*row.samples[run::RUN_COUNT])]
        pairs = [pair for pair in zip(*best_times) if min(pair) >= 0]
        if not pairs:
            return 0, ["", row.interface.reference.name, "", ""]
        runs.append([mean(column) for column in zip(*pairs)])
    return len(pairs), format_comparison(runs, row.interface.reference.name)


def count_instructions(row: Row) -> tuple[int, list[str]]:
    """Returns the number of entries that glspv compiles, and their mean instruction count."""
    process = subprocess.run(
        ["valgrind", "--tool=callgrind", "--toggle-collect=measure_pass",
         f"--callgrind-out-file={row.entries}.callgrind",
         *build_command(row.interface.glspv, 0, row.entries)],
        check=True, capture_output=True, text=True)
    count = sum(float(seconds) >= 0 for seconds in process.stdout.split())
    total = int(re.findall(r"Collected : (\d+)", process.stderr)[0])
    return count, [f"{total // count:,}" if count else ""]


def measure_cold_start(settings: Settings, shaders: Sequence[Entry]) -> list[list[str]]:
    programs = [BUILD / "glspv", settings.shaderc / "bin/glslc", BUILD / "glspv-bench-empty"]
    module = settings.directory / "cold.spv"
    runs = [[mean(min(measure.time_process(program, Path(shader[0]), module)
                      for _ in range(2 if program.name == "glslc" else 10)) for shader in shaders)
             for program in programs] for _ in range(RUN_COUNT)]
    return [["Cold process", "1 KB", *format_comparison([(run[0], run[i]) for run in runs], name)]
            for i, name in ((1, "glslc"), (2, "an empty static program"))]


def measure_interfaces(settings: Settings) -> str:
    inputs = collect_inputs(settings)
    for index, entries in enumerate(inputs.values()):
        (settings.directory / f"entries-{index}").write_text(
            "".join("\t".join(entry) + "\n" for entry in entries), "utf-8")
    rows = [Row(interface, name, settings.directory / f"entries-{list(inputs).index(name)}")
            for interface in list_interfaces(settings) for name in interface.inputs]
    # A shared machine is slow for seconds at a time, so the rows take turns.
    if not settings.counts_instructions:
        for _ in range(RUN_COUNT * (1 if settings.quick else SAMPLES_PER_RUN)):
            for row in rows:
                take_sample(row)
    table = []
    for row in rows:
        name, entry_count = row.input_name, len(inputs[row.input_name])
        count, cells = (count_instructions if settings.counts_instructions else compare_times)(row)
        if count < entry_count and not settings.lists:
            raise RuntimeError(f"{row.interface.title}: an input of the set '{name}' failed")
        label = f"{name}, {count} of {entry_count}" if settings.lists else name
        table.append([row.interface.title, label, *cells])
    if settings.counts_instructions:
        return format_table(["Interface", "Input", "Instructions"], table)
    if not settings.lists:
        table += measure_cold_start(settings, inputs["1 KB"])
    return format_table(["Interface", "Input", "glspv", "Reference", "Its time", "Ratio"], table)
