"""The latency of `glspv --lsp`, as a client measures it over pipes."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from report import format_milliseconds, format_table

LINE_COUNT, EDIT_COUNT, MAX_MEDIAN_SECONDS = 3000, 300, 0.010
PRELUDE = """#version 450
struct Light { vec3 position; float range; vec3 color; };
layout(binding = 0) uniform Scene { mat4 view; Light lights[8]; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 result;
vec3 shade0(vec3 position, vec3 normal) { return position + normal; }
"""
FUNCTION = """vec3 shade{index}(vec3 position, vec3 normal) {{
    vec3 total = shade{previous}(position * 0.5, normal);
    for (int i = 0; i < 8; i++) {{
        vec3 direction = scene.lights[i].position - position;
        float falloff = clamp(1.0 - length(direction) / scene.lights[i].range, 0.0, 1.0);
        if (falloff > 0.{index})
            total += scene.lights[i].color * max(dot(normal, normalize(direction)), 0.0);
    }}
    return total * textureLod(albedo, (scene.view * vec4(position, 1.0)).xy, 0.0).rgb;
}}
"""


def generate_shader() -> str:
    """Returns at least LINE_COUNT lines. The last but one is empty, and is inside main()."""
    count = LINE_COUNT // FUNCTION.count("\n")
    functions = "".join(FUNCTION.format(index=i + 1, previous=i) for i in range(count))
    main = f"void main() {{\nresult = shade{count}(gl_FragCoord.xyz, vec3(1)).xyzz;\n\n}}"
    return PRELUDE + functions + main


def exchange_messages(server: "subprocess.Popen[bytes]", **message: Any) -> tuple[float, Any]:
    """Sends `message`, and returns the seconds until the next message has arrived, and that."""
    assert server.stdin and server.stdout
    body = json.dumps(message).encode()
    start = time.perf_counter()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    reply = server.stdout.read(int(server.stdout.readline().split(b":")[1]) + 2)
    return time.perf_counter() - start, json.loads(reply)


def measure_latency(glspv: Path, directory: Path) -> str:
    """Types a statement repeatedly, and exits if diagnostics take over MAX_MEDIAN_SECONDS."""
    text, statement = generate_shader(), "result.x += scene.lights[1].range;"
    document, line = {"uri": (directory / "large.frag").as_uri()}, text.count("\n") - 1
    edits: list[float] = []
    queries: dict[str, list[float]] = {"hover": [], "completion": []}
    with subprocess.Popen([glspv, "--lsp"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as server:
        exchange_messages(server, id=0, method="initialize", params={})
        exchange_messages(server, method="textDocument/didOpen",
                          params={"textDocument": document | {"text": text}})
        for index in range(EDIT_COUNT):
            column = index % len(statement)
            change = {"text": statement[column], "range": {
                "start": {"line": line, "character": column},
                "end": {"line": line, "character": len(statement)}}}
            seconds, reply = exchange_messages(
                server, method="textDocument/didChange",
                params={"textDocument": document, "contentChanges": [change]})
            assert bool(reply["params"]["diagnostics"]) == (statement[column] != ";"), reply
            edits.append(seconds)
            method = list(queries)[index % len(queries)]
            seconds, reply = exchange_messages(
                server, id=1, method=f"textDocument/{method}",
                params={"textDocument": document, "position": {"line": line - 1, "character": 1}})
            assert reply["result"], reply
            queries[method].append(seconds)
    series = {"Diagnostics after an edit": edits} | {
        f"The first {method} after an edit": values for method, values in queries.items()}
    table = format_table(["Response", "Median", "95th percentile"], [
        [name, format_milliseconds(median(values)),
         format_milliseconds(sorted(values)[len(values) * 95 // 100])]
        for name, values in series.items()])
    if median(edits) > MAX_MEDIAN_SECONDS:
        sys.exit(f"{table}error: the median exceeds {format_milliseconds(MAX_MEDIAN_SECONDS)}")
    return table


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        print(measure_latency(Path(sys.argv[1]), Path(temporary_directory)), end="")
