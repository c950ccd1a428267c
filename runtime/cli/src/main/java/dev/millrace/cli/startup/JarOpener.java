package dev.millrace.cli.startup;

/**
 * Opens the class path's jars while the arguments are parsed. The first search for a class that is
 * not in them, such as the user's, would otherwise wait for all two hundred to be indexed.
 */
public final class JarOpener implements Runnable {
  private JarOpener() {}

  public static void start() {
    Thread thread = new Thread(new JarOpener(), "millrace-open-jars");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    ClassLoader.getSystemResource("dev/millrace/absent");
  }
}
