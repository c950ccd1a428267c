package dev.millrace.runtime.source.value;

import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Amounts as accountants write them, which count as numbers only in a column that is declared as
 * one.
 */
public final class Amounts {
  private static final Pattern CURRENCY = Pattern.compile("^([-(]?)\\p{Sc} ?| ?\\p{Sc}(?=[-)]?$)");
  private static final Pattern NEGATIVE = Pattern.compile("\\((\\d.*)\\)|(\\d.*)-");
  private static final Pattern UNCLEAR = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private Amounts() {}

  /**
   * The number in such a text as {@code $6.40}, {@code (12.5)} or {@code 12.5-}, unless the text is
   * no such thing.
   */
  public static Optional<String> plain(String text, DecimalMark mark) {
    String plain =
        CURRENCY.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)).replaceFirst("$1");
    plain =
        NEGATIVE.matcher(plain).matches() ? NEGATIVE.matcher(plain).replaceFirst("-$1$2") : plain;
    // Normalizing is for full-width digits, and would make 102 of a squared 10.
    boolean hasOtherNumerals =
        text.chars().anyMatch(character -> Character.getType(character) == Character.OTHER_NUMBER);
    boolean unclear = mark == DecimalMark.UNKNOWN && UNCLEAR.matcher(plain).matches();
    return plain.isEmpty() || hasOtherNumerals || unclear ? Optional.empty() : Optional.of(plain);
  }
}
