package dev.millrace.engine.spark.session;

import java.io.InputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.JavaSerializerInstance;
import org.apache.spark.serializer.SerializerInstance;

/**
 * Spark's Java serializer, reading objects with the classes of the engines that are open now.
 * Spark's own keeps one loader for good, and a loader never gives another class for a name.
 */
public final class UserClassesSerializer extends JavaSerializer {
  /** Spark's default for {@code spark.serializer.objectStreamReset}. */
  private static final int OBJECTS_BETWEEN_RESETS = 100;

  /** For Java's serialization. */
  public UserClassesSerializer() {}

  public UserClassesSerializer(SparkConf conf) {
    super(conf);
  }

  @Override
  public SerializerInstance newInstance() {
    ClassLoader sparks =
        defaultClassLoader().isDefined()
            ? defaultClassLoader().get()
            : Thread.currentThread().getContextClassLoader();
    return new JavaSerializerInstance(OBJECTS_BETWEEN_RESETS, true, sparks) {
      @Override
      public DeserializationStream deserializeStream(InputStream bytes) {
        return deserializeStream(bytes, UserClasses.before(sparks));
      }
    };
  }
}
