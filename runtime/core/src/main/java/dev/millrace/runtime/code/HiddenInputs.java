package dev.millrace.runtime.code;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the calls whose results can differ from run to run although the code is the same. */
final class HiddenInputs {
  static final String STATE = "it uses state()";
  static final String CLOCK = "it reads the clock";
  static final String RANDOM = "it uses random numbers";
  static final String OUTSIDE = "it reads files or a network by itself";
  static final String OTHER_TABLE = "it may collect rows of a table that is not one of its inputs";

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

  private static final Pattern FILE_PARAMETER =
      Pattern.compile("L(java/io/File|java/nio/file/Path|org/apache/hadoop/fs/Path);");
  private static final Pattern LIBRARY_READERS =
      Pattern.compile(
          "io/delta/tables/DeltaTable\\.(for|isDelta).*|org/apache/spark/sql/catalog/Catalog\\.(list|get|.*Exists).*"
              + "|org/apache/spark/.*SparkContext\\.(.*Files?|binaryRecords)");

  /** Spark calls that may read a table by its name. */
  private static final Pattern SPARK_QUERY =
      Pattern.compile("org/apache/spark/sql/(classic/)?(SparkSession|SQLContext)\\.(sql|table)");

  /** Spark calls that take rows out of a plan, which then no longer shows where they came from. */
  private static final Pattern SPARK_ACTION =
      Pattern.compile(
          "org/apache/spark/sql/(classic/)?Dataset\\.((collect|take|foreach).*|count|first|head|tail|isEmpty|reduce"
              + "|toLocalIterator|rdd|javaRDD|toJavaRDD|stat)");

  /** Calls that give rows or their number to Java code, and so may shape rows unseen by a plan. */
  private static final Pattern COLLECTING =
      Pattern.compile(
          "(dev/millrace/api/frame/Frame|org/apache/spark/sql/(classic/)?Dataset)"
              + "\\.((collect|take).*|count|first|head|tail|reduce|toLocalIterator|stat)");

  private final Findings findings;
  private boolean queries;
  private boolean takesRows;

  HiddenInputs(Findings findings) {
    this.findings = findings;
  }

  /** Takes in a call that leaves the user's code. */
  void note(Member call) {
    if (call.owner().startsWith("org/apache/spark/sql/")) {
      queries |= SPARK_QUERY.matcher(call.owner() + "." + call.name()).matches();
      takesRows |= SPARK_ACTION.matcher(call.owner() + "." + call.name()).matches();
      findings.doubt(queries && takesRows ? OTHER_TABLE : null);
    }
    if (COLLECTING.matcher(call.owner() + "." + call.name()).matches()) {
      findings.addCollecting();
    }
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
          name.equals("state") ? STATE : name.equals("resource") ? "it uses resource()" : null;
      case "dev/millrace/api/Emitter" ->
          call.descriptor().contains("Ljava/util/Map;") ? STATE : null;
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
      case "org/apache/spark/sql/Dataset" ->
          name.equals("sample") || name.equals("randomSplit")
              ? (call.descriptor().contains("J)") ? null : RANDOM)
              : null;
      default -> readsThroughLibrary(call) ? OUTSIDE : byName(call, takesNothing);
    };
  }

  /** A library that is handed a file may read it. */
  private static boolean readsThroughLibrary(Member call) {
    String parameters = call.descriptor().substring(0, call.descriptor().indexOf(')') + 1);
    return LIBRARY_READERS.matcher(call.owner() + "." + call.name()).matches()
        || (!call.owner().startsWith("java/io/")
            && !call.owner().startsWith("java/nio/")
            && FILE_PARAMETER.matcher(parameters).find());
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
