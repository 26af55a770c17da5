<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>avrolint</groupId>
  <artifactId>idl-peer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro-idl</artifactId>
      <version>${avro.version}</version>
    </dependency>
  </dependencies>
</project>
