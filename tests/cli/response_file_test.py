"""Arguments of the form @FILE."""
import unittest

from sandbox import MAGIC, Sandbox


class ResponseFiles(Sandbox):
    def test_expands_in_position_and_recursively(self):
        self.write_file("macros.frag", "#version 450\nA B C\n")
        self.write_file("outer.rsp", "-DA=1 -DB=1\n@inner.rsp\n")
        self.write_file("inner.rsp", "-DB=2 -DC=2")
        self.write_file("empty.rsp", "")
        self.assertIn(b"1 2 3", self.expect_success("-E @outer.rsp @empty.rsp -DC=3 macros.frag"))

    def test_quotes_and_escapes(self):
        for spelling, name in (('"a b.spv"', "a b.spv"), ("'c \\d.spv'", "c \\d.spv"),
                               ("e\\ f.spv", "e f.spv"), ("g\\h.spv", "g\\h.spv"),
                               ('"i\\"j".spv', 'i"j.spv'), ("'k'\\''l.spv'", "k'l.spv")):
            with self.subTest(spelling):
                self.write_file("flags.rsp", f"a.frag -o {spelling}")
                self.expect_success("@flags.rsp")
                self.assertEqual(self.read_file(name)[:4], MAGIC)

    def test_byte_order_mark_and_crlf(self):
        self.write_file("flags.rsp", "\ufeff-V\r\na.frag\r\n-o\r\nout.spv\r\n")
        self.expect_success("@flags.rsp")
        self.assertEqual(self.read_file("out.spv")[:4], MAGIC)

    def test_flags_that_load_a_component(self):
        for flags in "-S -o -", "-V -H", "--validate -S -o -":
            self.write_file("flags.rsp", flags)
            self.assertIn(b"OpEntryPoint", self.expect_success("@flags.rsp a.frag"))
        self.assertIn(b"OpEntryPoint", self.expect_success("@/dev/stdin a.frag", input=b"-S -o -"))

    def test_file_name_that_starts_with_an_at_sign(self):
        self.write_file("@b.frag", self.read_file("a.frag"))
        self.expect_success("@b.frag -o @b.spv")
        self.assertEqual(self.read_file("@b.spv")[:4], MAGIC)

    def test_errors_name_the_file(self):
        self.expect_failure("@missing.rsp a.frag", "response file 'missing.rsp'")
        for content, message in (("@bad.rsp", "'bad.rsp' include itself"),
                                 ('a.frag "-c', "closing \" in the file 'bad.rsp'"),
                                 ("a.frag".encode("utf-16"), "'bad.rsp' contains a null byte"),
                                 ("a.frag -o bad.rsp", "bad.rsp")):
            self.write_file("bad.rsp", content)
            self.expect_failure("@bad.rsp", message)


if __name__ == "__main__":
    unittest.main()
