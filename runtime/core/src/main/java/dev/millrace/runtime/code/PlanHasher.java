package dev.millrace.runtime.code;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the {@link PlanHash} of each plan that one transform gives. */
public final class PlanHasher {
  private final TransformKeys keys;
  private final TransformDefinition transform;
  private final IdentityHashMap<Plan, PlanHash> hashes = new IdentityHashMap<>();
  private final IdentityHashMap<Object, String> values = new IdentityHashMap<>();
  private boolean unknown;

  public PlanHasher(TransformKeys keys, TransformDefinition transform) {
    this.keys = keys;
    this.transform = transform;
  }

  /** Says what one of the transform's inputs holds. */
  public void addInput(Plan scan, PlanHash hash) {
    hashes.put(scan, hash);
  }

  /** Empty when the plan holds rows or code that cannot be compared. */
  public Optional<PlanHash> hash(Plan plan) {
    Nodes visitor = new Nodes();
    for (Plan node : plan.nodes()) {
      if (!hashes.containsKey(node)) {
        hashes.put(node, node.accept(visitor));
      }
    }
    return unknown ? Optional.empty() : Optional.of(of(plan));
  }

  private PlanHash of(Plan node) {
    return requireNonNull(hashes.get(node));
  }

  private static String digest(Object... parts) {
    return Digest.of(Stream.of(parts).map(String::valueOf).toList());
  }

  private List<String> terms(List<Term> terms, List<String> columns) {
    return terms.stream().map(term -> term(term, columns)).toList();
  }

  private String term(Term term, List<String> columns) {
    if (term instanceof Term.Column column) {
      return columns.get(column.index());
    }
    Object own = term;
    if (term instanceof Term.Literal literal) {
      own = literal.isClock() ? "clock" : value(literal.value());
    } else if (term instanceof Term.Call call) {
      own = call.function();
    } else if (term instanceof Term.Lambda lambda) {
      own = value(lambda.body());
    }
    return digest(own, term.type(), terms(term.arguments(), columns));
  }

  private String value(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      return value == null ? "null" : "'" + value;
    }
    return values.computeIfAbsent(
        value,
        held -> {
          Key key = keys.value(transform, held);
          unknown |= !key.doubts().isEmpty();
          return key.hash();
        });
  }

  private List<String> order(List<SortKey> order, List<String> columns) {
    return order.stream()
        .map(key -> digest(term(key.term(), columns), key.ascending(), key.nullsFirst()))
        .toList();
  }

  private String call(AggregateCall call, List<String> columns) {
    return digest(call.function(), call.arguments().size(), terms(call.terms(), columns));
  }

  private String call(WindowCall call, List<String> columns) {
    if (call instanceof WindowCall.Framed framed) {
      return digest(call(framed.aggregate(), columns), framed.unit(), framed.start(), framed.end());
    }
    return digest(
        call instanceof WindowCall.Shift shift ? shift.rows() : call, terms(call.terms(), columns));
  }

  private final class Nodes implements Plan.Visitor<PlanHash> {
    @Override
    public PlanHash scan(Plan.Scan scan) {
      if (scan.source() instanceof MemorySource memory) {
        return PlanHash.ofInput(
            digest(scan.schema(), value(BatchReader.of(memory.batches()).toRows())), scan.schema());
      }
      return unknownRows(scan);
    }

    @Override
    public PlanHash held(Plan.Held held) {
      return unknownRows(held);
    }

    private PlanHash unknownRows(Plan leaf) {
      unknown = true;
      return PlanHash.ofInput("", leaf.schema());
    }

    @Override
    public PlanHash project(Plan.Project project) {
      PlanHash input = of(project.input());
      return new PlanHash(input.rows(), terms(project.terms(), input.columns()));
    }

    @Override
    public PlanHash filter(Plan.Filter filter) {
      PlanHash input = of(filter.input());
      return input.through(digest("filter", term(filter.condition(), input.columns())));
    }

    @Override
    public PlanHash join(Plan.Join join) {
      PlanHash left = of(join.left());
      PlanHash right = of(join.right());
      List<String> columns = new ArrayList<>();
      left.columns().forEach(column -> columns.add(digest("left", column)));
      right.columns().forEach(column -> columns.add(digest("right", column)));
      return new PlanHash(
          digest("join", join.type(), left.rows(), right.rows(), term(join.condition(), columns)),
          columns.subList(0, join.schema().size()));
    }

    @Override
    public PlanHash aggregate(Plan.Aggregate aggregate) {
      PlanHash input = of(aggregate.input());
      List<String> columns = new ArrayList<>(terms(aggregate.keys(), input.columns()));
      String rows = digest("aggregate", input.rows(), columns);
      aggregate.calls().forEach(call -> columns.add(digest(rows, call(call, input.columns()))));
      return new PlanHash(rows, columns);
    }

    @Override
    public PlanHash window(Plan.Window window) {
      PlanHash input = of(window.input());
      String frame =
          digest(
              "window",
              input.rows(),
              terms(window.partitionBy(), input.columns()),
              order(window.orderBy(), input.columns()));
      List<String> columns = new ArrayList<>(input.columns());
      window.calls().forEach(call -> columns.add(digest(frame, call(call, input.columns()))));
      return new PlanHash(input.rows(), columns);
    }

    @Override
    public PlanHash sort(Plan.Sort sort) {
      PlanHash input = of(sort.input());
      return input.through(digest("sort", order(sort.keys(), input.columns())));
    }

    @Override
    public PlanHash limit(Plan.Limit limit) {
      return of(limit.input()).through(digest("limit", limit.offset(), limit.count()));
    }

    @Override
    public PlanHash union(Plan.Union union) {
      List<PlanHash> inputs = union.inputs().stream().map(PlanHasher.this::of).toList();
      return new PlanHash(
          digest("union", inputs.stream().map(PlanHash::rows).toList()),
          IntStream.range(0, union.schema().size())
              .mapToObj(
                  index ->
                      digest(inputs.stream().map(input -> input.columns().get(index)).toList()))
              .toList());
    }

    @Override
    public PlanHash explode(Plan.Explode explode) {
      PlanHash input = of(explode.input());
      String rows =
          digest("explode", input.rows(), term(explode.array(), input.columns()), explode.outer());
      return new PlanHash(rows, Stream.concat(input.columns().stream(), Stream.of(rows)).toList());
    }
  }
}
