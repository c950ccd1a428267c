package dev.millrace.runtime.store;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The branches of a warehouse. Each is a warehouse of its own, in a folder of the main one. */
public record Branches(DatasetStore main) {
  static final String FOLDER = "_branches";

  private static final Pattern NAME = Pattern.compile("[\\p{Alnum}][\\p{Alnum}._/-]{0,79}");

  public List<String> names() {
    return main.names(FOLDER).stream()
        .map(name -> name.replace('+', '/'))
        .filter(NAME.asMatchPredicate())
        .toList();
  }

  public DatasetStore store(String branch) {
    return main.within(folder(branch));
  }

  /** A branch's path below the main warehouse. */
  public static String folder(String branch) {
    if (!NAME.matcher(branch).matches()) {
      throw new MillraceException(
          "'%s' cannot name a branch. Start with a letter or a digit, and use up to 80 letters, digits and . _ / -"
              .formatted(branch));
    }
    if (branch.equalsIgnoreCase("main")) {
      throw new MillraceException(
          "'main' is the warehouse itself and cannot name a branch. Leave out the branch to use it.");
    }
    return FOLDER + "/" + branch.replace('/', '+');
  }

  /** Deletes the branch's own files. {@code asWriter} runs work once no run is writing to it. */
  public void delete(String branch, Consumer<Runnable> asWriter) {
    if (!names().contains(branch)) {
      throw new MillraceException(
          "There is no branch '" + branch + "'" + Names.hint(branch, names()) + ".");
    }
    DatasetStore store = store(branch);
    asWriter.accept(
        () -> {
          // Manifests and logs go first, so that a deletion cut short leaves no table that lacks
          // its files.
          store.delete(NamedStates.FOLDER);
          store.list().forEach(dataset -> store.delete(dataset.alias() + "/" + DeltaStore.LOG));
          store.names("").stream()
              .filter(name -> !name.equals(Records.FOLDER))
              .forEach(store::delete);
        });
    main.delete(folder(branch));
  }
}
