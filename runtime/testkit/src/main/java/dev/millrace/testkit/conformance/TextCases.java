package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.base64;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.concatWs;
import static dev.millrace.api.frame.Functions.crc32;
import static dev.millrace.api.frame.Functions.hex;
import static dev.millrace.api.frame.Functions.initcap;
import static dev.millrace.api.frame.Functions.instr;
import static dev.millrace.api.frame.Functions.left;
import static dev.millrace.api.frame.Functions.length;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.lower;
import static dev.millrace.api.frame.Functions.lpad;
import static dev.millrace.api.frame.Functions.ltrim;
import static dev.millrace.api.frame.Functions.md5;
import static dev.millrace.api.frame.Functions.regexpExtract;
import static dev.millrace.api.frame.Functions.regexpExtractAll;
import static dev.millrace.api.frame.Functions.regexpReplace;
import static dev.millrace.api.frame.Functions.repeat;
import static dev.millrace.api.frame.Functions.replace;
import static dev.millrace.api.frame.Functions.reverse;
import static dev.millrace.api.frame.Functions.right;
import static dev.millrace.api.frame.Functions.rpad;
import static dev.millrace.api.frame.Functions.rtrim;
import static dev.millrace.api.frame.Functions.sha1;
import static dev.millrace.api.frame.Functions.sha2;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.splitPart;
import static dev.millrace.api.frame.Functions.substring;
import static dev.millrace.api.frame.Functions.translate;
import static dev.millrace.api.frame.Functions.trim;
import static dev.millrace.api.frame.Functions.upper;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Type;

/** Text, regular expressions and hashes. */
final class TextCases extends Topic {
  private static final Expr A = col("a");

  @Override
  void define() {
    over("text: string", of("a1 b22 c"), of("-"), of((Object) null))
        .expect(
            regexpExtractAll(col("text"), "[a-z](\\d+)?", 1),
            "array<string>",
            of("1", "22", ""),
            of(),
            null);
    over("a: string", of("straße i I"), of(" a😀b\t "), of(""), of((Object) null))
        .expect(length(A), "int", 10, 6, 0, null)
        .expect(upper(A), "string", "STRASSE I I", " A😀B\t ", "", null)
        .expect(lower(A), "string", "straße i i", " a😀b\t ", "", null)
        .expect(initcap(A), "string", "Straße I I", " A😀b\t ", "", null)
        .expect(translate(A, "😀aß", "!A"), "string", "strAe i I", " A!b\t ", "", null)
        .expect(trim(A, "I] s\t"), "string", "traße i", "a😀b", "", null)
        .expect(trim(A), "string", "straße i I", "a😀b\t", "", null)
        .expect(ltrim(A), "string", "straße i I", "a😀b\t ", "", null)
        .expect(rtrim(A), "string", "straße i I", " a😀b\t", "", null)
        .expect(reverse(A), "string", "I i eßarts", " \tb😀a ", "", null)
        .expect(substring(A, 3, 3), "string", "raß", "😀b\t", "", null)
        .expect(A.substr(-3, 2), "string", "i ", "b\t", "", null)
        .expect(substring(A, 0, 2), "string", "st", " a", "", null)
        .expect(left(A, 3), "string", "str", " a😀", "", null)
        .expect(right(A, 4), "string", " i I", "😀b\t ", "", null)
        .expect(concat(lit("<"), A, lit(1)), "string", "<straße i I1", "< a😀b\t 1", "<1", null)
        .expect(concatWs("-", A, lit("x")), "string", "straße i I-x", " a😀b\t -x", "-x", "x")
        .expect(A.contains("😀"), "boolean", false, true, false, null)
        .expect(A.startsWith("str"), "boolean", true, false, false, null)
        .expect(A.endsWith(""), "boolean", true, true, true, null)
        .expect(instr(A, "b"), "int", 0, 4, 0, null)
        .expect(replace(A, " ", "_"), "string", "straße_i_I", "_a😀b\t_", "", null)
        .expect(replace(A, "", "_"), "string", "straße i I", " a😀b\t ", "", null)
        .expect(lpad(A, 7, "xy"), "string", "straße ", "x a😀b\t ", "xyxyxyx", null)
        .expect(rpad(A, 7, "xy"), "string", "straße ", " a😀b\t x", "xyxyxyx", null)
        .expect(repeat(left(A, 1), 2), "string", "ss", "  ", "", null);
    over("a: string", of("ab-12,c"), of("50%_\nx,,"), of(""), of((Object) null))
        .expect(A.like("a_-%"), "boolean", true, false, false, null)
        .expect(A.like("50\\%\\_%"), "boolean", false, true, false, null)
        .expect(A.like("%"), "boolean", true, true, true, null)
        .expect(A.like("a.%"), "boolean", false, false, false, null)
        .expect(A.ilike("AB%"), "boolean", true, false, false, null)
        .expect(A.rlike("\\d{2},"), "boolean", true, false, false, null)
        .expect(regexpExtract(A, "([a-z]+)-(\\d+)", 2), "string", "12", "", "", null)
        .expect(
            regexpReplace(A, "(\\d)", "<$1>"), "string", "ab-<1><2>,c", "<5><0>%_\nx,,", "", null)
        .expect(
            split(A, ","), "array<string>", of("ab-12", "c"), of("50%_\nx", "", ""), of(""), null)
        .expect(splitPart(A, ",", 2), "string", "c", "", "", null);
    over("a: string", of("abc"), of((Object) null))
        .expect(md5(A), "string", "900150983cd24fb0d6963f7d28e17f72", null)
        .expect(sha1(A), "string", "a9993e364706816aba3e25717850c26c9cd0d89d", null)
        .expect(
            sha2(A, 256),
            "string",
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
            null)
        .expect(base64(repeat(A, 30)), "string", "YWJj".repeat(30), null)
        .expect(crc32(A), "long", 891568578L, null)
        .expect(hex(concat(A, lit("é"))), "string", "616263C3A9", null)
        .expect(length(concat(A, lit("é")).cast(Type.BINARY)), "int", 5, null);
  }
}
