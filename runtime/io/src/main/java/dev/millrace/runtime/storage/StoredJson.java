package dev.millrace.runtime.storage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.MillraceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object in one of Millrace's own files, which carry a format version. It is read with
 * Jackson's streaming parser, because the data binder would add noticeably to a run that has
 * nothing to do.
 *
 * <p>A field that is missing or of another type is an {@link IOException}.
 */
public final class StoredJson {
  /** The newest format that this release reads, and the one that it writes. */
  private static final int FORMAT = 2;

  private static final JsonFactory JSON = new JsonFactory();

  private final Map<?, ?> fields;

  private StoredJson(Map<?, ?> fields) {
    this.fields = fields;
  }

  /** Writes maps, lists, text, whole numbers and booleans. Null values are left out. */
  public static void write(Location file, Map<String, ? extends @Nullable Object> fields)
      throws IOException {
    file.write(toBytes(fields));
  }

  /** What {@link #write} puts in a file. */
  public static byte[] toBytes(Map<String, ? extends @Nullable Object> fields) {
    Map<String, @Nullable Object> versioned = new LinkedHashMap<>();
    versioned.put("format", FORMAT);
    versioned.putAll(fields);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      write(out, versioned);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Fails with a {@link MillraceException} if a newer release wrote the file. */
  public static StoredJson read(Location file) throws IOException {
    return of(file.readAllBytes(), file.toString());
  }

  /** As {@link #read}, for the content of the file with this name. */
  public static StoredJson of(byte[] content, String file) throws IOException {
    StoredJson json;
    try (JsonParser in = JSON.createParser(content)) {
      in.nextToken();
      json = new StoredJson(as(Map.class, read(in), "the file"));
    }
    long format = json.number("format");
    if (format > FORMAT) {
      throw new MillraceException(
          file
              + " has format version "
              + format
              + ", and this release reads up to version "
              + FORMAT
              + ". Upgrade Millrace.");
    }
    return json;
  }

  /** Anyone's JSON as maps, lists, longs, booleans and text. Other numbers stay text. */
  public static @Nullable Object parse(String json) throws IOException {
    try (JsonParser in = JSON.createParser(json)) {
      in.nextToken();
      return read(in);
    }
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public String text(String name) throws IOException {
    return as(String.class, fields.get(name), name);
  }

  public @Nullable String textOrNull(String name) throws IOException {
    return has(name) ? text(name) : null;
  }

  public long number(String name) throws IOException {
    return as(Long.class, fields.get(name), name);
  }

  public boolean flag(String name) throws IOException {
    return as(Boolean.class, fields.get(name), name);
  }

  public StoredJson object(String name) throws IOException {
    return new StoredJson(as(Map.class, fields.get(name), name));
  }

  public List<?> list(String name) throws IOException {
    return as(List.class, fields.get(name), name);
  }

  public List<String> texts(String name) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Object element : as(List.class, fields.get(name), name)) {
      texts.add(as(String.class, element, name));
    }
    return texts;
  }

  public List<StoredJson> objects(String name) throws IOException {
    List<StoredJson> objects = new ArrayList<>();
    for (Object element : as(List.class, fields.get(name), name)) {
      objects.add(new StoredJson(as(Map.class, element, name)));
    }
    return objects;
  }

  public List<String> names() {
    return fields.keySet().stream().map(String::valueOf).toList();
  }

  /** This object's fields, which are all text. */
  public Map<String, String> toTextMap() throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    for (String name : names()) {
      texts.put(name, text(name));
    }
    return texts;
  }

  private static <T> T as(Class<T> type, @Nullable Object value, String name) throws IOException {
    if (!type.isInstance(value)) {
      throw new IOException("'" + name + "' is missing or malformed");
    }
    return type.cast(requireNonNull(value));
  }

  private static void write(JsonGenerator out, Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (entry.getValue() != null) {
          out.writeFieldName(entry.getKey().toString());
          write(out, entry.getValue());
        }
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(out, element);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static @Nullable Object read(JsonParser in) throws IOException {
    if (in.hasToken(JsonToken.START_OBJECT)) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        in.nextToken();
        map.put(name, read(in));
      }
      return map;
    }
    if (in.hasToken(JsonToken.START_ARRAY)) {
      List<@Nullable Object> list = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        list.add(read(in));
      }
      return list;
    }
    if (in.hasToken(JsonToken.VALUE_NUMBER_INT)
        && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return in.getLongValue();
    }
    if (in.hasToken(JsonToken.VALUE_TRUE) || in.hasToken(JsonToken.VALUE_FALSE)) {
      return in.getBooleanValue();
    }
    return in.getValueAsString();
  }
}
