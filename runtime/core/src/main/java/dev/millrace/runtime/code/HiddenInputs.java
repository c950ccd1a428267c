package dev.millrace.runtime.code;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the calls whose results can differ from run to run although the code is the same. */
final class HiddenInputs {
  static final String CLOCK = "it reads the clock";
  static final String RANDOM = "it uses random numbers";
  private static final String OUTSIDE = "it reads files or a network by itself";

  private static final Pattern SQL_CLOCK =
      Pattern.compile(
          "(?i)\\b(current_date|current_timestamp|localtimestamp)\\b|\\b(now|curdate)\\(|unix_timestamp\\(\\s*\\)");
  private static final Pattern SQL_RANDOM =
      Pattern.compile("(?i)\\b(randn?|random|uuid)\\(\\s*\\)");

  /** By name alone, since libraries and engines call these what Java and SQL do. */
  private static final Set<String> CLOCK_NAMES =
      Set.of(
          "now",
          "currentTimeMillis",
          "nanoTime",
          "systemUTC",
          "systemDefaultZone",
          "currentDate",
          "currentTimestamp",
          "current_date",
          "current_timestamp",
          "localtimestamp",
          "curdate");

  private static final Set<String> RANDOM_NAMES =
      Set.of("random", "randomUUID", "rand", "randn", "uuid");
  private static final Set<String> FILE_READERS =
      Set.of(
          "exists",
          "notExists",
          "isRegularFile",
          "isDirectory",
          "size",
          "getLastModifiedTime",
          "newByteChannel",
          "lines",
          "list",
          "walk",
          "find",
          "newInputStream",
          "newBufferedReader",
          "newDirectoryStream");
  private static final Set<String> FILE_QUESTIONS =
      Set.of("exists", "isFile", "isDirectory", "length", "lastModified");

  private HiddenInputs() {}

  /** Takes in a call that leaves the user's code. */
  static void note(Member call, Findings findings) {
    String reason = of(call);
    if (CLOCK.equals(reason) && call.owner().startsWith("dev/millrace/api/frame/")) {
      findings.addPlannedClock();
    } else {
      findings.doubt(reason);
    }
  }

  /** Why the call makes a transform run every time, if it does. */
  private static @Nullable String of(Member call) {
    String name = call.name();
    boolean takesNothing = call.descriptor().startsWith("()");
    boolean madeFromNothing = takesNothing && name.equals("<init>");
    return switch (call.owner()) {
      case "dev/millrace/api/TransformContext" ->
          name.equals("state") || name.equals("resource") ? "it uses " + name + "()" : null;
      case "java/util/Date" -> madeFromNothing ? CLOCK : null;
      case "java/util/Calendar", "java/util/GregorianCalendar" ->
          madeFromNothing || name.equals("getInstance") ? CLOCK : null;
      case "java/time/Clock", "java/time/InstantSource" ->
          name.startsWith("system") || name.startsWith("tick") ? CLOCK : null;
      case "java/util/Random", "java/util/SplittableRandom" -> madeFromNothing ? RANDOM : null;
      case "java/security/SecureRandom", "java/util/concurrent/ThreadLocalRandom" -> RANDOM;
      case "java/util/random/RandomGenerator" ->
          name.equals("getDefault") || name.equals("of") ? RANDOM : null;
      case "java/util/Collections" ->
          call.signature().equals("shuffle(Ljava/util/List;)V") ? RANDOM : null;
      case "java/nio/file/Files" ->
          name.startsWith("read") || FILE_READERS.contains(name) ? OUTSIDE : null;
      case "java/util/Scanner" ->
          call.descriptor().startsWith("(Ljava/io/File;")
                  || call.descriptor().startsWith("(Ljava/nio/file/Path;")
              ? OUTSIDE
              : null;
      case "java/io/File" ->
          name.startsWith("list") || FILE_QUESTIONS.contains(name) ? OUTSIDE : null;
      case "java/nio/channels/FileChannel" -> name.equals("open") ? OUTSIDE : null;
      case "java/net/URI" -> name.equals("toURL") ? OUTSIDE : null;
      case "java/net/URL" -> name.equals("<init>") ? OUTSIDE : null;
      case "java/io/FileInputStream",
          "java/io/FileReader",
          "java/io/RandomAccessFile",
          "java/util/zip/ZipFile",
          "java/net/Socket",
          "java/net/http/HttpClient",
          "java/sql/DriverManager",
          "java/sql/Connection",
          "java/lang/ProcessBuilder" ->
          OUTSIDE;
      default -> byName(call, takesNothing);
    };
  }

  private static @Nullable String byName(Member call, boolean takesNothing) {
    if (CLOCK_NAMES.contains(call.name())
        || (takesNothing && call.name().equals("unix_timestamp"))) {
      return CLOCK;
    }
    if (takesNothing && RANDOM_NAMES.contains(call.name())) {
      return RANDOM;
    }
    return takesNothing && call.name().equals("read") && call.descriptor().endsWith("Reader;")
        ? OUTSIDE
        : null;
  }

  /** As {@link #of(Member)}, for text that an engine may evaluate. */
  static @Nullable String inExpression(String text) {
    if (SQL_CLOCK.matcher(text).find()) {
      return CLOCK;
    }
    return SQL_RANDOM.matcher(text).find() ? RANDOM : null;
  }
}
