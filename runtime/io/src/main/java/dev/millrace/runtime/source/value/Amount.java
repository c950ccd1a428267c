package dev.millrace.runtime.source.value;

import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as accountants write it, such as {@code $6.40}, {@code (12.5)} or {@code 12.5-}.
 *
 * @param plain the text without its currency sign, and with any minus in front
 * @param currency the sign, or empty
 */
public record Amount(String plain, String currency) {
  private static final int LONGEST = 64;
  private static final String SIGN = "((?:US|CA?|AU?|NZ|HK|SG?|MX|NT|R)\\$|\\p{Sc})";
  private static final Pattern CURRENCY =
      Pattern.compile("^([-+(\u2212]?)" + SIGN + " *| *" + SIGN + "(?=[-)]?$)");
  private static final Pattern NEGATIVE = Pattern.compile("\\(([\\d.].*)\\)|(\\d.*)-");
  private static final Pattern POINT_OR_THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  /** Null if the text is not spelt so. Whether the rest is a number is for the caller to find. */
  public static @Nullable Amount parse(char[] chars, int from, int to) {
    if (to - from > LONGEST
        || (isAsciiWord(chars[from])
            && isAsciiWord(chars[to - 1])
            && !namesDollar(chars, from, to))) {
      return null;
    }
    String written = new String(chars, from, to - from);
    // Normalizing is for full-width digits, and would make 102 of a squared 10.
    if (written
        .chars()
        .anyMatch(character -> Character.getType(character) == Character.OTHER_NUMBER)) {
      return null;
    }
    String plain = Normalizer.normalize(written, Normalizer.Form.NFKC);
    String currency = "";
    Matcher sign = CURRENCY.matcher(plain);
    if (sign.find()) {
      currency = requireNonNullElse(sign.group(2), sign.group(3));
      plain = sign.replaceFirst("$1");
    }
    Matcher negative = NEGATIVE.matcher(plain);
    plain = negative.matches() ? negative.replaceFirst("-$1$2") : plain;
    return plain.isEmpty() || plain.equals(written) ? null : new Amount(plain, currency);
  }

  private static boolean isAsciiWord(char character) {
    return character < 0x80 && Character.isLetterOrDigit(character);
  }

  /** Whether it may start as R$ or US$ does. */
  private static boolean namesDollar(char[] chars, int from, int to) {
    return to - from > 2 && (chars[from + 1] == '$' || chars[from + 2] == '$');
  }

  /** Such as {@code $ -}, which is how a spreadsheet's accounting format shows zero. */
  public boolean isDash() {
    return plain.equals("-");
  }

  /** Such as 1.234. */
  public boolean dependsOnMark() {
    return POINT_OR_THOUSANDS.matcher(plain).matches();
  }

  /** Whether a currency sign is empty, or one of several that have spaces between them. */
  public static boolean isAmong(String signs, String sign) {
    return sign.isEmpty() || signs.equals(sign) || (" " + signs + " ").contains(" " + sign + " ");
  }
}
