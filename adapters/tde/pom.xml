<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.legacyfmt</groupId>
    <artifactId>legacyfmt-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>legacyfmt-tde</artifactId>
  <description>Calcite adapter for Tableau Data Engine extracts</description>

  <dependencies>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-core</artifactId>
    </dependency>
    <!-- So that a Calcite model can name a package as the path of a schema of this format. -->
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-packages</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-test-databases</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-adapter-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
