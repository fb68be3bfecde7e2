"""Runs compilers and the benchmarks' programs, and returns their time and memory usage."""

import struct
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
TRIAL_COUNT = 5

Candidate = TypeVar("Candidate")


def capture_output(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_benchmark(program: str, *arguments: object) -> list[float]:
    return [
        float(word)
        for word in capture_output(BUILD / f"glspv-bench-{program}", *arguments).split()]


def measure_minimums(
    candidates: Sequence[Candidate], one_pass: Callable[[Candidate], list[float]]
) -> list[list[float]]:
    """Returns, for each candidate, the minimum of each measurement over interleaved passes."""
    rounds = [[one_pass(candidate) for candidate in candidates] for _ in range(TRIAL_COUNT)]
    return [[min(trials) for trials in zip(*passes)] for passes in zip(*rounds)]


def measure_mean_minimum(
    candidates: Sequence[Candidate], one_pass: Callable[[Candidate], list[float]]
) -> list[float]:
    return [mean(figures) for figures in measure_minimums(candidates, one_pass)]


def time_process(program: Path, shader: Path, module: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, "-w", shader, "-o", module], check=True)
    return time.perf_counter() - start


@dataclass
class Usage:
    status: int
    seconds: float
    peak_bytes: int
    log: str


def measure_usage(program: Path, shader: Path, module: Path, address_space_mb: int = 0) -> Usage:
    """Uses GNU time for the peak memory: a direct child would inherit Python's peak."""
    limit = f"ulimit -v {address_space_mb * 1024}; " if address_space_mb else ""
    shell = ["bash", "-c", limit + 'exec /usr/bin/time -q -f "\n%M" "$@"', "-"]
    start = time.perf_counter()
    process = subprocess.run(
        [*shell, str(program), "-w", shader.name, "-o", str(module)],
        cwd=shader.parent,
        stderr=subprocess.PIPE,
        text=True,
    )
    seconds = time.perf_counter() - start
    log, kilobytes = process.stderr.rstrip().rsplit("\n", 1)
    return Usage(process.returncode, seconds, int(kilobytes) * 1024, log)


def measure_peak_bytes(program: Path, shader: Path, module: Path) -> int:
    used = measure_usage(program, shader, module)
    if used.status:
        raise RuntimeError(f"{program} does not compile {shader}:\n{used.log}")
    return used.peak_bytes


def count_function_instructions(module: Path) -> int:
    """Counts the instructions after each OpFunction, up to and with its OpFunctionEnd."""
    op_function, op_function_end = 54, 56
    words = [word for (word,) in struct.iter_unpack("=I", module.read_bytes())]
    offset, inside, count = 5, False, 0
    while offset < len(words):
        opcode = words[offset] & 0xFFFF
        count += inside
        inside = opcode == op_function or inside and opcode != op_function_end
        offset += words[offset] >> 16
    return count
