package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions of text and bytes. Import them through {@link Functions}. */
public abstract sealed class TextFunctions extends MathFunctions permits TimeFunctions {
  TextFunctions() {}

  /** Code points of text, or bytes of binary. */
  public static Expr length(Expr text) {
    return Node.call(ScalarFunction.LENGTH, text);
  }

  public static Expr upper(Expr text) {
    return Node.call(ScalarFunction.UPPER, text);
  }

  public static Expr lower(Expr text) {
    return Node.call(ScalarFunction.LOWER, text);
  }

  /** Each word between spaces with a capital, and the rest in lower case. */
  public static Expr initcap(Expr text) {
    return Node.call(ScalarFunction.INITCAP, text);
  }

  /** Removes spaces, and no other white space, from both ends. */
  public static Expr trim(Expr text) {
    return Node.call(ScalarFunction.TRIM, text);
  }

  /** Removes any of these characters from both ends. */
  public static Expr trim(Expr text, String characters) {
    String any =
        characters
            .codePoints()
            .mapToObj(point -> "\\x{" + Integer.toHexString(point) + "}")
            .collect(Collectors.joining("", "[", "]+"));
    return Node.shorthand(
        "btrim",
        regexpReplace(text, characters.isEmpty() ? "" : "^" + any + "|" + any + "\\z", ""),
        text,
        characters);
  }

  public static Expr ltrim(Expr text) {
    return Node.call(ScalarFunction.LTRIM, text);
  }

  public static Expr rtrim(Expr text) {
    return Node.call(ScalarFunction.RTRIM, text);
  }

  public static Expr reverse(Expr text) {
    return Node.call(ScalarFunction.REVERSE, text);
  }

  /** The position counts from 1 or, when negative, from the end. */
  public static Expr substring(Expr text, Object position, Object length) {
    return Node.call(ScalarFunction.SUBSTRING, text, position, length);
  }

  public static Expr left(Expr text, Object length) {
    return Node.shorthand("left", substring(text, 1, length), text, length);
  }

  public static Expr right(Expr text, Object length) {
    return Node.shorthand("right", reverse(left(reverse(text), length)), text, length);
  }

  /** Null if any part is; see {@link #concatWs}. */
  public static Expr concat(Expr... texts) {
    return Node.call(ScalarFunction.CONCAT, List.of(texts));
  }

  /** Joins texts and arrays of text, skipping nulls. */
  public static Expr concatWs(String separator, Expr... texts) {
    return Node.call(
        ScalarFunction.CONCAT_WS, Stream.concat(Stream.of(separator), Stream.of(texts)).toList());
  }

  /** Joins the elements, skipping nulls. */
  public static Expr arrayJoin(Expr array, String separator) {
    return Node.shorthand(
        "array_join", when(array.isNotNull(), concatWs(separator, array)), array, separator);
  }

  /** The position of the first occurrence, from 1, or 0. */
  public static Expr instr(Expr text, Object part) {
    return Node.call(ScalarFunction.INSTR, text, part);
  }

  public static Expr replace(Expr text, Object search, Object replacement) {
    return Node.call(ScalarFunction.REPLACE, text, search, replacement);
  }

  /** Replaces each of the characters by the one at its place in the replacements, or by nothing. */
  public static Expr translate(Expr text, String characters, String replacements) {
    return Node.call(ScalarFunction.TRANSLATE, text, characters, replacements);
  }

  /** Pads on the left to this length, or cuts to it. */
  public static Expr lpad(Expr text, Object length, Object padding) {
    return Node.call(ScalarFunction.LPAD, text, length, padding);
  }

  public static Expr rpad(Expr text, Object length, Object padding) {
    return Node.call(ScalarFunction.RPAD, text, length, padding);
  }

  public static Expr repeat(Expr text, Object times) {
    return Node.call(ScalarFunction.REPEAT, text, times);
  }

  /** Splits at a regular expression, keeping empty parts. */
  public static Expr split(Expr text, String pattern) {
    return Node.call(ScalarFunction.SPLIT, text, pattern);
  }

  /** One part between plain delimiters, from 1 or from the end; empty if there is none. */
  public static Expr splitPart(Expr text, String delimiter, int part) {
    return Node.shorthand(
        "split_part",
        when(
            text.isNotNull(),
            coalesce(
                tryElementAt(
                    delimiter.isEmpty() ? array(text) : split(text, Pattern.quote(delimiter)),
                    part),
                lit(""))),
        text,
        delimiter,
        part);
  }

  /** A group of the first match, or empty text. */
  public static Expr regexpExtract(Expr text, String pattern, int group) {
    return Node.call(ScalarFunction.REGEXP_EXTRACT, text, pattern, group);
  }

  /** That group of every match. */
  public static Expr regexpExtractAll(Expr text, String pattern, int group) {
    return Node.call(ScalarFunction.REGEXP_EXTRACT_ALL, text, pattern, group);
  }

  /** Replaces every match; {@code $1} is the first group. */
  public static Expr regexpReplace(Expr text, String pattern, String replacement) {
    return Node.call(ScalarFunction.REGEXP_REPLACE, text, pattern, replacement);
  }

  /** In lower-case hexadecimal. Text is hashed as UTF-8. */
  public static Expr md5(Expr bytes) {
    return Node.call(ScalarFunction.MD5, bytes);
  }

  public static Expr sha1(Expr bytes) {
    return Node.call(ScalarFunction.SHA1, bytes);
  }

  /** With 224, 256, 384 or 512 bits. */
  public static Expr sha2(Expr bytes, int bits) {
    return Node.call(ScalarFunction.SHA2, bytes, bits);
  }

  public static Expr crc32(Expr bytes) {
    return Node.call(ScalarFunction.CRC32, bytes);
  }

  public static Expr hex(Expr bytes) {
    return Node.call(ScalarFunction.HEX, bytes);
  }

  /** On one line, however long. */
  public static Expr base64(Expr bytes) {
    return Node.call(ScalarFunction.BASE64, bytes);
  }
}
