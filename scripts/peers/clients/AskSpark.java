import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.parquet.schema.TypeUtil;
import org.apache.spark.sql.avro.AvroDeserializer;
import org.apache.spark.sql.avro.SchemaConverters;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.SparkToParquetSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.SchemaUtils;

/**
 * Answers the questions of peers.py with Spark. It calls what from_avro and write.parquet call,
 * since a whole job for each schema would take a hundred times as long.
 */
public class AskSpark {
  static void checkForParquet(StructType table) {
    SQLConf settings = SQLConf.get();
    DataSource.validateSchema("Parquet", table, settings);
    SchemaUtils.checkSchemaColumnNameDuplication(table, settings.caseSensitiveAnalysis());
    DataSourceUtils.verifySchema(new ParquetFileFormat(), table, false);
    TypeUtil.checkValidWriteSchema(new SparkToParquetSchemaConverter(settings).convert(table));
  }

  static void tabulate(String path, String records) throws Exception {
    Schema schema = new Schema.Parser().parse(new File(path));
    DataType column = SchemaConverters.toSqlType(schema).dataType();
    checkForParquet(new StructType().add("value", column));

    var decoder = new GenericDatumReader<Object>(schema);
    var rows = new AvroDeserializer(schema, column, "CORRECTED", false, "", -1);
    for (String line : Files.readAllLines(Path.of(records))) {
      byte[] record = HexFormat.of().parseHex(line);
      rows.deserialize(decoder.read(null, DecoderFactory.get().binaryDecoder(record, null)));
    }
  }

  public static void main(String[] arguments) throws Exception {
    var questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = questions.readLine()) != null; ) {
      String[] words = line.split("\t");
      try {
        tabulate(words[1], words[2]);
        System.out.println("ok");
      } catch (Exception | StackOverflowError failure) {
        System.out.println(failure.toString().replaceAll("\\s+", " "));
      }
    }
  }
}
