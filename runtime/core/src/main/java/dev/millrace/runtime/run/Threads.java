package dev.millrace.runtime.run;

/**
 * The threads of a run. They never keep the process alive, even when a user's code is stuck in one.
 */
final class Threads {
  /** Long chains of frame operations are walked by recursion. */
  private static final long STACK_BYTES = 64L << 20;

  private Threads() {}

  static Thread daemon(String name, ClassLoader classLoader, Runnable work) {
    Thread thread = new Thread(null, work, "millrace " + name, STACK_BYTES);
    thread.setDaemon(true);
    thread.setContextClassLoader(classLoader);
    return thread;
  }
}
