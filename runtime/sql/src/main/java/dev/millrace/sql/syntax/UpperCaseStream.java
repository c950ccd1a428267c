package dev.millrace.sql.syntax;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/** Shows the lexer upper case, which is all that it knows, while tokens keep their own text. */
record UpperCaseStream(CharStream text) implements CharStream {
  @Override
  public int LA(int offset) {
    int character = text.LA(offset);
    return character >= 'a' && character <= 'z' ? Character.toUpperCase(character) : character;
  }

  @Override
  public String getText(Interval interval) {
    return text.getText(interval);
  }

  @Override
  public void consume() {
    text.consume();
  }

  @Override
  public int mark() {
    return text.mark();
  }

  @Override
  public void release(int marker) {
    text.release(marker);
  }

  @Override
  public int index() {
    return text.index();
  }

  @Override
  public void seek(int index) {
    text.seek(index);
  }

  @Override
  public int size() {
    return text.size();
  }

  @Override
  public String getSourceName() {
    return text.getSourceName();
  }
}
