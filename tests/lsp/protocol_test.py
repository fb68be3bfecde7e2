"""Tests `glspv --lsp` with messages that Neovim doesn't send, and with its flags files."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SHADER = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(%s); }\n"


class Server(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.process = self.enterContext(subprocess.Popen(
            [os.environ["GLSPV"], "--lsp", "--stdio"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE))
        self.diagnostics, self.log_messages = {}, []

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body):
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method, **params):
        self.send_body(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def read_response(self):
        while True:
            size = int(self.process.stdout.readline().split(b":")[1])
            message = json.loads(self.process.stdout.read(size + 2))
            if "method" not in message:
                return message
            if message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            else:
                self.log_messages.append(message["params"]["message"])

    def request(self, method, **params):
        self.send_body(json.dumps({"id": 1, "method": method, "params": params}).encode())
        return self.read_response()

    def initialize(self, **capabilities):
        return self.request("initialize", capabilities=capabilities,
                            rootUri=self.directory.as_uri())["result"]["capabilities"]

    def write_file(self, name, text):
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / name).write_bytes(text.encode())
        return (self.directory / name).as_uri()

    def open_buffer(self, name, text):
        uri = (self.directory / name).as_uri()
        self.notify("textDocument/didOpen", textDocument={"uri": uri, "version": 1, "text": text})
        return uri

    def query(self, method, uri, line, character, **params):
        return self.request(f"textDocument/{method}", textDocument={"uri": uri},
                            position={"line": line, "character": character}, **params)

    def get_messages(self, uri):
        self.request("synchronize")
        return [item["message"] for item in self.diagnostics[uri]]

    def test_life_cycle(self):
        self.assertEqual(self.request("textDocument/hover")["error"]["code"], -32002)
        self.assertEqual(self.initialize()["positionEncoding"], "utf-16")
        self.assertEqual(self.request("initialize")["error"]["code"], -32600)
        self.assertIsNone(self.request("shutdown")["result"])
        self.assertEqual(self.request("textDocument/hover")["error"]["code"], -32600)
        self.notify("exit")
        self.assertEqual(self.process.wait(), 0)

    def test_truncated_input_ends_the_server(self):
        self.send_bytes(b"Content-Length: 100\r\n\r\n{")
        self.process.stdin.close()
        self.assertEqual(self.process.wait(), 1)

    def test_malformed_messages_get_errors(self):
        self.initialize()
        for body, code in [(b"{", -32700), (b"", -32700), (b'"\xff"', -32700), (b"[]", -32600),
                           (b"[" * 100000, -32700), (b'{"id": 1}', -32600),
                           (b'{"id": [], "method": "shutdown"}', -32600),
                           (b'{"id": 1, "method": "unknown"}', -32601),
                           (b'{"id": 1, "method": "textDocument/hover", "params": 3}', -32602)]:
            self.send_body(body)
            self.assertEqual(self.read_response()["error"]["code"], code, body[:40])
        for header in b"Content-Length: x", b"Content-Length: -1", b"Content-Type: a":
            self.send_bytes(header + b"\r\n\r\n" + b"{" * 1000)
            self.assertEqual(self.read_response()["error"]["code"], -32700, header)
        uri = self.open_buffer("a.frag", SHADER % "1")
        self.assertEqual(self.query("hover", uri, -1, 0)["error"]["code"], -32602)
        self.assertEqual(self.query("hover", uri + "x", 0, 0)["error"]["code"], -32602)
        self.assertIsNone(self.query("hover", uri, 2**32 - 1, 2**32 - 1)["result"])
        self.notify("textDocument/didChange", textDocument={"uri": uri}, contentChanges=[{}])
        self.assertIn("vec4 c", self.query("hover", uri, 2, 14)["result"]["contents"]["value"])
        self.assertEqual(len(self.log_messages), 1)

    def check_encoding(self, encoding, width):
        general = {"positionEncodings": [encoding, "utf-8", "utf-16"]}
        self.assertEqual(self.initialize(general=general)["positionEncoding"], encoding)
        uri = self.open_buffer("a b é.frag", (SHADER % "/*日😀*/1").replace("\n", "\r\n"))
        start, end = ({"line": 2, "character": 27 + width + offset} for offset in (0, 1))
        self.notify("textDocument/didChange", textDocument={"uri": uri, "version": 2},
                    contentChanges=[{"range": {"start": start, "end": end}, "text": "q"}])
        self.assertIn("undeclared identifier 'q'", self.get_messages(uri)[0])
        self.assertEqual(self.diagnostics[uri][0]["range"], {"start": start, "end": end})

    def test_utf8(self):
        self.check_encoding("utf-8", 7)

    def test_utf16(self):
        self.check_encoding("utf-16", 3)

    def test_utf32(self):
        self.check_encoding("utf-32", 2)

    def test_nearest_flags_file_applies(self):
        self.initialize()
        self.write_file("glspv_flags.txt", "-DVALUE=outer")
        self.write_file("my include/h.glsl", "const float h = 1.0;")
        flags = "\ufeff# comment\r\n-DVALUE=h + 1.0\r\n\r\n-I ../my include\r\n"
        self.write_file("a/glspv_flags.txt", flags)
        self.write_file("a/b/empty", "")
        text = SHADER.replace("\n", "\n#include <h.glsl>\n", 1) % "VALUE); int n; (c.x = 1.0"
        uri = self.open_buffer("a/b/a.frag", text)
        self.assertEqual(self.get_messages(uri), ["unused variable 'n'"])
        self.write_file("a/glspv_flags.txt", flags + "-Wno-unused-variable")
        self.notify("workspace/didChangeWatchedFiles", changes=[])
        self.assertEqual(self.get_messages(uri), [])

    def test_invalid_flags_are_reported(self):
        self.initialize()
        for flag, message in [("--nonsense", "--nonsense"), ("--version", "prints"), ("-I", "-I"),
                              ("a.frag", "not a flag"), ("-Werror=nonsense", "nonsense")]:
            self.write_file("glspv_flags.txt", flag)
            uri = self.open_buffer("a.frag", SHADER % "1")
            self.assertIn(message, self.get_messages(uri)[0])

    def test_header_is_checked_through_an_indirect_includer(self):
        self.initialize()
        header = "float f() { return SCALE * gl_GlobalInvocationID.x * nope; }"
        self.write_file("lib/inner.glsl", header)
        self.write_file("lib/outer.glsl", '#include "inner.glsl"')
        self.write_file("a.comp", '#version 450\n#if 0\n#include "lib/outer.glsl"\n#endif')
        main = '#version 450\n#define SCALE 2.0\n#include "lib/outer.glsl"\nvoid main() {}'
        self.write_file("b.comp", main)
        uri = self.open_buffer("lib/inner.glsl", header)
        self.assertEqual(self.get_messages(uri), ["use of undeclared identifier 'nope'"])
        main_uri = self.open_buffer("b.comp", main)
        self.assertIn("in an included file", self.get_messages(main_uri)[0])
        self.assertEqual(self.diagnostics[main_uri][0]["range"]["start"]["line"], 2)
        self.notify("textDocument/didChange", textDocument={"uri": uri},
                    contentChanges=[{"text": ""}])
        self.assertEqual(self.get_messages(main_uri), [])
        self.notify("textDocument/didClose", textDocument={"uri": uri})
        self.assertEqual(len(self.get_messages(main_uri)), 1)

    def test_rename_is_rejected_for_a_conflict_in_another_shader(self):
        self.initialize()
        header = self.write_file("h.glsl", "\ufefffloat old;")
        other = self.write_file("b.frag", '#version 450\n#include "h.glsl"\nfloat used = old;')
        uri = self.open_buffer("a.frag", '#version 450\n#include "h.glsl"\nfloat a = old;')
        error = self.query("rename", uri, 2, 11, newName="used")["error"]
        self.assertIn("b.frag:3", error["message"])
        changes = self.query("rename", uri, 2, 11, newName="fresh")["result"]["changes"]
        self.assertEqual(set(changes), {header, other, uri})
        self.assertEqual(changes[header][0]["range"]["start"], {"line": 0, "character": 6})

    def test_minimal_client(self):
        self.initialize()
        uri = self.open_buffer("a.vs", "attribute vec4 p;\n#ifdef A\nx\n#endif\n"
                                       "void main() { gl_Position = max(p, 0.0); }")
        self.assertEqual(self.get_messages(uri), ["inactive preprocessor region"])
        symbols = self.query("documentSymbol", uri, 0, 0)["result"]
        self.assertEqual([(item["name"], item["location"]["uri"]) for item in symbols],
                         [("p", uri), ("main", uri)])
        result = self.query("signatureHelp", uri, 4, 35)["result"]
        self.assertEqual(result["signatures"][result["activeSignature"]]["parameters"],
                         [{"label": "vec4"}, {"label": "float"}])


if __name__ == "__main__":
    unittest.main()
