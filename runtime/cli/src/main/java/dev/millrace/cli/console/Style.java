package dev.millrace.cli.console;

import dev.millrace.runtime.history.State;

/** How text looks on a terminal. */
public enum Style {
  PLAIN(""),
  BOLD("1"),
  DIM("2"),
  RED("31"),
  GREEN("32"),
  YELLOW("33"),
  CYAN("36");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  public static Style of(State state) {
    return switch (state) {
      case SUCCEEDED -> GREEN;
      case CURRENT, NOT_STARTED -> DIM;
      case RUNNING -> CYAN;
      case ABORTED, UPSTREAM_FAILED -> YELLOW;
      case FAILED, INTERRUPTED -> RED;
    };
  }

  public Span on(Object text) {
    return new Span(text.toString(), this);
  }

  String paint(String text) {
    return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
