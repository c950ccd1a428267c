package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.jdbc.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A database, and the login to it. */
final class Server {
  @FunctionalInterface
  interface Work<T> {
    T with(Session session) throws SQLException, IOException;
  }

  /** PostgreSQL repeats a refused row, and rows stay out of the run's history. */
  private static final Pattern REPEATED_ROW =
      Pattern.compile("(?s)\\s*Detail: Failing row.*|(?<=line \\d{1,18}): \".*");

  private final String url;
  private final Dialect dialect;
  private final SourceSpec spec;
  private final Secrets secrets;
  private final ClassLoader classLoader;

  private Server(
      String url, Dialect dialect, SourceSpec spec, Secrets secrets, ClassLoader classLoader) {
    this.url = url;
    this.dialect = dialect;
    this.spec = spec;
    this.secrets = secrets;
    this.classLoader = classLoader;
  }

  /** None unless it is a database that sinks write to. A relative file starts at {@code base}. */
  static Optional<Server> of(SourceSpec spec, Path base, Secrets secrets, ClassLoader classLoader) {
    String url = secrets.expand(spec.path());
    return Dialect.of(url)
        .map(
            dialect -> new Server(dialect.resolve(url, base), dialect, spec, secrets, classLoader));
  }

  String url() {
    return url;
  }

  Dialect dialect() {
    return dialect;
  }

  /** The file that holds an embedded database. */
  Optional<Path> file() {
    return dialect.file(url);
  }

  /** Works in a connection of its own. Closing that takes back whatever was not committed. */
  <T> T connect(boolean writes, Work<T> work) {
    Properties login = new Properties();
    login.putAll(dialect.properties(writes));
    Stream.of("user", "password")
        .filter(spec.options()::containsKey)
        .forEach(
            name ->
                login.setProperty(name, secrets.expand(String.valueOf(spec.options().get(name)))));
    try (Connection connection = driver().connect(url, login)) {
      Session session = new Session(connection);
      dialect.prepare(session);
      connection.setAutoCommit(false);
      return work.with(session);
    } catch (SQLException | IOException | UncheckedIOException e) {
      // The cause is left out, as a driver's message may repeat the URL with its secrets.
      throw new MillraceException(
          "The database says: " + secrets.mask(REPEATED_ROW.matcher(message(e)).replaceAll("")));
    }
  }

  private Driver driver() throws SQLException {
    return Database.driverFor(url, classLoader)
        .orElseThrow(
            () ->
                new MillraceException(
                    "No JDBC driver takes this jdbc:%s URL. Check the URL, and add the driver's jar to 'classpath'."
                        .formatted(url.split(":", -1)[1])));
  }

  /** A batch's own message has the statement with all of its values. */
  private static String message(Throwable failure) {
    boolean wraps = !(failure instanceof SQLException) || failure instanceof BatchUpdateException;
    return wraps && failure.getCause() != null
        ? message(failure.getCause())
        : String.valueOf(failure.getMessage());
  }
}
