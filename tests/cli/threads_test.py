"""-j, and the program's output on a terminal."""
import os
import pty
import unittest

from sandbox import FRAGMENT, Sandbox

SLOW = "#version 450\nfloat v;\nvoid main() {\n" + "v = sin(v) + v;\n" * 5000 + "missing; }\n"
NAMES = [f"{number}.frag" for number in range(40)]


class Threads(Sandbox):
    def compile_all(self, flags):
        process = self.run_program(f"{flags} slow.frag absent.frag {' '.join(NAMES)}")
        outputs = {name: self.read_file(name) for name in self.list_files() if ".spv" in name}
        for name in outputs:
            (self.directory / name).unlink()
        return process.returncode, process.stdout, process.stderr, outputs

    def test_threads_do_not_change_output(self):
        self.write_file("slow.frag", SLOW)
        for number, name in enumerate(NAMES):
            kinds = [FRAGMENT.replace("0.5", str(number)), self.files["warns.frag"],
                     self.files["bad.frag"], FRAGMENT]
            self.write_file(name, kinds[number % 4])
        status, _, errors, outputs = serial_result = self.compile_all("-c -MD")
        self.assertEqual((status, len(outputs)), (1, 60))
        self.assertTrue(errors.startswith(b"slow.frag:"), errors)
        self.assertTrue(errors.endswith(b"10 warnings and 11 errors generated.\n"), errors)
        self.assertEqual(self.compile_all("-c -MD -j 8"), serial_result)
        self.assertEqual(self.compile_all("-E -j100"), self.compile_all("-E"))

    def test_invalid_thread_counts(self):
        self.expect_failure("-c a.frag -j 0", "at least 1")
        self.expect_failure("-c -j a.frag", "expected a number")

    def run_on_terminal(self, arguments, **variables):
        reader, writer = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.run_program(arguments, stderr=writer, env=environment)
        os.write(writer, b"END")
        shown = b""
        while not shown.endswith(b"END"):
            shown += os.read(reader, 4096)
        os.close(reader)
        os.close(writer)
        return shown.decode().removesuffix("END")

    def test_progress_is_shown_and_then_erased(self):
        self.assertEqual(self.run_on_terminal("-c -j2 a.frag a.vert"),
                         "[1/2] a.frag\r\033[K[2/2] a.vert\r\033[K")
        self.assertEqual(self.run_on_terminal("-c a.frag a.vert"), "")
        self.assertEqual(self.run_on_terminal("-c -j2 a.frag a.vert", TERM="dumb"), "")

    def test_color_output(self):
        self.assertIn("\033[", self.run_on_terminal("bad.frag"))
        self.assertNotIn("\033[", self.run_on_terminal("bad.frag", NO_COLOR="1"))
        self.assertNotIn("\033[", self.run_on_terminal("bad.frag -fdiagnostics-color=never"))
        self.assertNotIn(b"\033[", self.run_program("bad.frag").stderr)
        self.assertIn(b"\033[", self.run_program("bad.frag -fdiagnostics-color=always").stderr)


if __name__ == "__main__":
    unittest.main()
