<!-- Lets Maven fetch the library that -Dgroup, -Dartifact and -Drelease name. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>avrolint</groupId>
  <artifactId>peers</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>${group}</groupId>
      <artifactId>${artifact}</artifactId>
      <version>${release}</version>
    </dependency>
  </dependencies>
</project>
