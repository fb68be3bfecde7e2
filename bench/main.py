"""Measures glspv against the reference compilers, and prints the tables of docs/performance.md."""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from statistics import geometric_mean, mean

import interfaces
import language_server
import measure
import report
import shaders
from measure import BUILD, ROOT, measure_minimums, measure_mean_minimum, run_benchmark
from report import Comparison, format_megabytes, format_milliseconds, format_table

STAGES = {".vert", ".frag", ".comp", ".geom", ".tesc", ".tese"}
LEVELS: list[list[str]] = [[], ["-O"]]
GLSPV = BUILD / "glspv"
GLSPV_LIBRARY = BUILD / "libglspv-shaderc.so"


def get_shaderc_version(glslc: Path) -> str:
    found = re.search(r"20\d\d\.\d+", measure.capture_output(glslc, "--version"))
    return found[0] if found else str(glslc)


def sample_evenly(items: Sequence[Path], count: int) -> Sequence[Path]:
    return items[:: max(1, len(items) // count)][:count]


class Bench:
    """The compilers to compare, with glspv first, and their input shaders."""

    def __init__(self, settings: interfaces.Settings, given: Path | None) -> None:
        directory, shaderc = settings.directory, settings.shaderc
        self.settings = settings
        self.directory = directory
        self.given = given
        self.scratch = directory / "out.spv"
        self.comparisons: list[Comparison] = []
        self.glslc = shaderc / "bin/glslc"
        self.programs = {"glspv": GLSPV}
        for glslc in self.glslc, Path("glslc"):
            self.programs.setdefault(f"shaderc {get_shaderc_version(glslc)}", glslc)
        # Debian's libshaderc.so has undefined symbols, so of the system's only glslc takes part.
        self.libraries = {
            "glspv": GLSPV_LIBRARY,
            f"shaderc {get_shaderc_version(self.glslc)}": shaderc / "lib/libshaderc.so",
            "glslang's C++ interface": BUILD / "libglspv-bench-glslang.so",
        }
        self.columns = list(self.programs | self.libraries)

    def save_shader(self, name: str, text: str) -> Path:
        (self.directory / name).write_text(text)
        return self.directory / name

    def compile_module(self, program: Path, shader: Path, *flags: str) -> Path | None:
        """Returns the cached module of `shader`, or None if `program` rejects it."""
        path = self.directory / f"{hash((program, shader, flags))}.spv"
        if not path.exists():
            command = [str(program), *flags, str(shader), "-o", str(path)]
            subprocess.run(command, stderr=subprocess.DEVNULL)
        return path if path.exists() else None

    def require_module(self, program: Path, shader: Path, *flags: str) -> Path:
        path = self.compile_module(program, shader, *flags)
        if not path:
            raise RuntimeError(f"{program} does not compile {shader}")
        return path

    def filter_portable_shaders(self, paths: Sequence[Path]) -> list[Path]:
        """Returns the `paths` that every reference compiler accepts without flags or includes."""
        reference_compilers = list(self.programs.values())[1:]
        return [
            path for path in sorted(paths) if path.suffix in STAGES and
            not re.search(r"^// (flags|error)|#\s*include", path.read_text("utf-8"), re.M) and all(
                self.compile_module(reference_compiler, path)
                for reference_compiler in reference_compilers)]

    @cached_property
    def realistic(self) -> list[Path]:
        return self.filter_portable_shaders(list(ROOT.glob("glsl_corpus/realistic/*")))

    @cached_property
    def small(self) -> list[Path]:
        return self.filter_portable_shaders(list(ROOT.glob("bench/typical/*")))

    @cached_property
    def large(self) -> list[Path]:
        texts = {path.name: path.read_text("utf-8") for path in self.realistic}
        return [
            self.save_shader(name, shaders.build_large_shader(text))
            for name, text in texts.items()
            if name.endswith(".frag") and text.startswith("#version 4")
        ]

    def get_shader_sets(self) -> dict[str, list[Path]]:
        if self.given:
            return {"given": self.filter_portable_shaders(list(self.given.glob("**/*")))}
        return {"small": self.small, "realistic": self.realistic, "large": self.large}

    def add_comparison(self, title: str, names: Sequence[str],
                       seconds: Sequence[float]) -> list[str]:
        """Records a comparison for the chart, and returns its row."""
        self.comparisons.append(Comparison(title, dict(zip(names, seconds))))
        return self.format_row(title, names, seconds, format_milliseconds)

    def format_row(
        self, title: str, names: Sequence[str], costs: Sequence[float], show: Callable[[float], str]
    ) -> list[str]:
        cells = {name: f"{show(c)} ({c / costs[0]:.1f}×)" for name, c in zip(names, costs)}
        return [title, show(costs[0]), *(cells.get(name, "") for name in self.columns[1:])]


def describe_machine(_: Bench) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = re.search(r'PRETTY_NAME="(.*)"', Path("/etc/os-release").read_text())
    version = re.search(r"glslang-([\d.]+)", (BUILD / "compile_commands.json").read_text())
    return (
        f"Measured on {os.cpu_count()} cores of {processor[1] if processor else os.uname().machine}"
        f", under {system[1] if system else os.uname().sysname}, with glspv built by"
        f" GCC {measure.capture_output('gcc', '-dumpfullversion').strip()}"
        f" and with glslang {version[1] if version else 'absent'}.\n"
    )


def measure_cold_start(bench: Bench) -> list[list[str]]:
    sample = sample_evenly(bench.small, 20)
    names, programs = list(bench.programs), list(bench.programs.values())
    cold = measure_mean_minimum(
        programs, lambda p: [measure.time_process(p, shader, bench.scratch) for shader in sample]
    )
    typical = min(bench.realistic, key=lambda path: abs(path.read_bytes().count(b"\n") - 150))
    lines = typical.read_bytes().count(b"\n")
    peaks = [measure.measure_peak_bytes(program, typical, bench.scratch) for program in programs]
    first = measure_mean_minimum(
        list(bench.libraries.values()),
        lambda library: [
            run_benchmark("library", "first", library, s)[0] for s in sample_evenly(sample, 5)],
    )
    return [
        bench.add_comparison(f"One process for each of {len(sample)} small shaders", names, cold),
        bench.format_row(f"Peak memory of a process, on {lines} lines", names, peaks,
                         format_megabytes),
        bench.add_comparison("Loading the library, and its first compile", list(bench.libraries),
                             first), ]


def measure_speed(bench: Bench) -> str:
    names, libraries = list(bench.libraries), list(bench.libraries.values())
    rows = measure_cold_start(bench)
    for kind, paths in bench.get_shader_sets().items():
        warm = measure_mean_minimum(
            libraries, lambda library: run_benchmark("library", "warm", library, *paths))
        rows.append(bench.add_comparison(f"Warm, {len(paths)} {kind} shaders", names, warm))
    for kind, paths in bench.get_shader_sets().items():  # glslang's own interface has no such level
        warm = measure_mean_minimum(libraries[:2],
                                    lambda it: run_benchmark("library", "optimized", it, *paths))
        rows.append(
            bench.add_comparison(f"Warm with -O, {len(paths)} {kind} shaders", names[:2], warm))
    threads = measure_minimums(libraries,
                               lambda it: run_benchmark("library", "threads", it, *bench.small))
    gains = {name: f"{one / two:.2f}×" for name, (one, two) in zip(names, threads)}
    rows.append(["Two threads against one", *(gains.get(name, "") for name in bench.columns)])
    return format_table(["Measure", *bench.columns], rows)


def measure_interfaces(bench: Bench) -> str:
    return interfaces.measure_interfaces(bench.settings)


def measure_stages(bench: Bench) -> str:
    rows = []
    for kind, paths in bench.get_shader_sets().items():
        seconds = run_benchmark("stages", *paths)
        rows.append([kind, *(f"{share / sum(seconds):.1%}" for share in seconds)])
    header = ["Shaders", "Preprocessor", "Parser", "Lowering", "Translation and assembly"]
    return format_table([*header, "Set-up and result"], rows)


def measure_output(bench: Bench) -> str:
    def compute_size_ratio(paths: Sequence[Path], program: Path, *flags: str) -> str:
        ratios = (
            measure.count_function_instructions(bench.require_module(program, path, *flags))
            / measure.count_function_instructions(bench.require_module(bench.glslc, path))
            for path in paths
        )
        return f"{geometric_mean(ratios):.3f}"

    commands = [(program, flags) for program in (GLSPV, bench.glslc) for flags in LEVELS]
    rows = [
        [f"Instructions, {len(paths)} {kind} shaders"]
        + [compute_size_ratio(paths, program, *flags) for program, flags in commands]
        for kind, paths in (("small", bench.small), ("realistic", bench.realistic))
    ]
    for stage, suffix in ("compute", ".comp"), ("fragment", ".frag"):
        seconds = [
            run_benchmark("pipelines", path,
                          *(bench.require_module(p, path, *f) for p, f in commands))
            for path in bench.realistic if path.suffix == suffix]
        title = f"Creating a pipeline, {len(seconds)} realistic {stage} shaders"
        rows.append([title, *(format_milliseconds(mean(column)) for column in zip(*seconds))])
    reference_compiler = f"glslc {get_shaderc_version(bench.glslc)}"
    return format_table(["Measure", "glspv", "glspv -O", reference_compiler, "glslc -O"], rows)


def measure_execution(bench: Bench) -> str:
    rows = []
    for name in "matrix_multiply.comp", "bilateral_blur.comp", "ray_march.frag":
        path = ROOT / "glsl_corpus/realistic" / name
        stage = "fragment" if path.suffix == ".frag" else "compute"
        modules = [bench.require_module(program, path, "-O") for program in (GLSPV, bench.glslc)]
        glspv_times, glslc_times = measure_minimums(
            modules, lambda module: run_benchmark("execution", stage, module))
        rows.append([name])
        for glspv_time, glslc_time in zip(glspv_times, glslc_times):
            rows[-1] += [
                format_milliseconds(glspv_time),
                f"{format_milliseconds(glslc_time)} ({glslc_time / glspv_time:.2f}×)"]
    return format_table(["Shader", "Creation, glspv -O", "glslc -O", "Run, glspv -O", "glslc -O"],
                        rows)


def measure_checks(bench: Bench) -> str:
    paths = [path for path in bench.realistic if path.suffix == ".comp"]
    seconds = [run_benchmark("checks", path) for path in paths]
    ratios = [[guarded / plain for guarded in modes] for plain, *modes in seconds]
    rows = [
        [path.name, format_milliseconds(times[0]), *(f"{ratio:.2f}×" for ratio in its_ratios)]
        for path, times, its_ratios in zip(paths, seconds, ratios)
    ]
    rows.append(["Geometric mean", "", *(f"{geometric_mean(it):.2f}×" for it in zip(*ratios))])
    modes = ["Robust, clamping", "Robust, with zeros", "Bounds and descriptors", "All checks"]
    return format_table(["Shader", "Plain", *modes], rows)


def measure_growth(bench: Bench) -> str:
    rows = []
    for name, generate in shaders.SCALABLE_SHADERS.items():
        paths = [bench.save_shader(f"{count}.frag", generate(count)) for count in (500, 5000)]
        few, many = measure_mean_minimum(
            paths, lambda it: run_benchmark("library", "warm", GLSPV_LIBRARY, it))
        peaks = [
            format_megabytes(measure.measure_peak_bytes(GLSPV, path, bench.scratch))
            for path in paths]
        rows.append([
            name,
            format_milliseconds(few),
            format_milliseconds(many), f"{many / few:.1f}×", *peaks])
    header = ["Count of", "Time for 500", "For 5,000", "Growth", "Peak memory for 500", "For 5,000"]
    return format_table(header, rows)


def measure_memory(bench: Bench) -> str:
    early, late = run_benchmark("library", "memory", GLSPV_LIBRARY, *bench.small)
    return (
        f"A process that compiles the small shaders in turn holds {format_megabytes(early)}"
        f" after 1,000 compiles, and {format_megabytes(late)} after 100,000.\n"
    )


def measure_limit_errors(bench: Bench) -> str:
    for name, text in shaders.INCLUDED_FILES.items():
        bench.save_shader(name, text)
    rows = []
    for name, generate in shaders.OVER_LIMIT_SHADERS.items():
        path = bench.save_shader("hostile.frag", generate())
        used = measure.measure_usage(GLSPV, path, bench.scratch, address_space_mb=256)
        error = re.search(r"^[\w.]+:\d+(?::\d+)?: error: (.*)", used.log, re.M)
        error_message = error[1] if error and used.status == 1 else f"**none: exit {used.status}**"
        rows.append([
            name,
            format_milliseconds(used.seconds),
            format_megabytes(used.peak_bytes), error_message])
    return format_table(["Input", "Time", "Peak memory", "Error"], rows)


def measure_language_server(bench: Bench) -> str:
    return language_server.measure_latency(GLSPV, bench.directory)


SECTIONS = {
    "machine": describe_machine, "interfaces": measure_interfaces,
    "speed": measure_speed, "stages": measure_stages,
    "output": measure_output, "execution": measure_execution, "checks": measure_checks,
    "growth": measure_growth, "memory": measure_memory, "limit-errors": measure_limit_errors,
    "lsp": measure_language_server,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--shaderc", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--write-docs", action="store_true", help="update the page and its chart")
    parser.add_argument("--shaders", type=Path,
                        help="a directory to time instead of the built-in sets")
    parser.add_argument("--list", type=Path, action="append", default=[],
                        help="time the interfaces on a list of shaders: PATH, tab, glslc's flags")
    parser.add_argument("--quick", action="store_true",
                        help="time the interfaces briefly, on at most 16 shaders of each list")
    parser.add_argument("--npm", action="store_true", help="also build and time the npm package")
    parser.add_argument("--npm-reference", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--instructions", action="store_true",
                        help="count the instructions of glspv's interfaces instead, with callgrind")
    options = parser.parse_args()
    if options.write_docs and (options.shaders or options.list or options.instructions):
        parser.error("--write-docs cannot be combined with --shaders, --list or --instructions")
    if options.list or options.quick or options.instructions:
        options.sections = options.sections or ["machine", "interfaces"]
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"unknown sections: {', '.join(unknown)}")

    with tempfile.TemporaryDirectory() as directory:
        settings = interfaces.Settings(
            Path(directory), options.shaderc.resolve(),
            options.npm_reference if options.npm else None,
            options.list, options.quick, options.instructions)
        bench = Bench(settings, options.shaders)
        for name in options.sections or SECTIONS:
            content = SECTIONS[name](bench)
            print(f"## {name}\n\n{content}", flush=True)
            if options.write_docs:
                report.replace_section(ROOT / "docs/performance.md", name, content)
        if options.write_docs and bench.comparisons:
            (ROOT / "docs/performance.svg").write_text(report.render_chart(bench.comparisons),
                                                       "utf-8")


if __name__ == "__main__":
    main()
