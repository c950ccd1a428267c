package dev.millrace.runtime.store;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.WriterLock;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The branches of a warehouse. Each is a warehouse of its own, in a folder of the main one. */
public record Branches(DeltaStore main) {
  private static final Pattern NAME = Pattern.compile("[\\p{Alnum}][\\p{Alnum}._/-]{0,79}");

  public List<String> names() {
    return DeltaStore.children(folder()).stream()
        .filter(Location.Entry::isFolder)
        .map(entry -> entry.location().name().replace('+', '/'))
        .filter(NAME.asMatchPredicate())
        .toList();
  }

  public DeltaStore store(String branch) {
    if (!NAME.matcher(branch).matches()) {
      throw new MillraceException(
          "'"
              + branch
              + "' cannot name a branch. Start with a letter or a digit, and use up to 80 letters, digits and . _ / -");
    }
    if (branch.equalsIgnoreCase("main")) {
      throw new MillraceException(
          "'main' is the warehouse itself and cannot name a branch. Leave out the branch to use it.");
    }
    return new DeltaStore(folder().resolve(branch.replace('/', '+')));
  }

  /** Deletes the branch's own files, once no run is writing to it. */
  public void delete(String branch, Function<Location, WriterLock> lock) {
    if (!names().contains(branch)) {
      throw new MillraceException(
          "There is no branch '" + branch + "'" + Names.hint(branch, names()) + ".");
    }
    Location root = store(branch).root();
    try (WriterLock held = lock.apply(root)) {
      held.check();
      // Logs go first, so that a deletion cut short leaves no table that lacks its files.
      store(branch)
          .list()
          .forEach(
              dataset -> DeltaStore.delete(store(branch).folder(dataset).resolve(DeltaStore.LOG)));
      DeltaStore.children(root).stream()
          .map(Location.Entry::location)
          .filter(child -> !child.name().equals("_millrace"))
          .forEach(DeltaStore::delete);
    }
    DeltaStore.delete(root);
  }

  private Location folder() {
    return main.root().resolve(DeltaStore.BRANCHES);
  }
}
