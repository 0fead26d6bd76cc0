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

  <artifactId>legacyfmt-packages</artifactId>
  <description>Tableau packages: their members, and the names that their workbooks give</description>

  <dependencies>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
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
  </dependencies>
</project>
