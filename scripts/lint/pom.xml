<?xml version="1.0" encoding="UTF-8"?>
<!-- The formatter and the linter that `make lint` runs on Java. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>avrolint</groupId>
  <artifactId>lint</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>com.puppycrawl.tools</groupId>
      <artifactId>checkstyle</artifactId>
      <version>10.21.1</version>
    </dependency>
    <dependency>
      <groupId>com.google.googlejavaformat</groupId>
      <artifactId>google-java-format</artifactId>
      <version>1.25.2</version>
      <classifier>all-deps</classifier>
    </dependency>
  </dependencies>
</project>
