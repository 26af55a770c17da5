<!-- Lets Maven fetch the version of Avro's code generator that -Davro.version names. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>avrolint</groupId>
  <artifactId>peers</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro-compiler</artifactId>
      <version>${avro.version}</version>
    </dependency>
  </dependencies>
</project>
