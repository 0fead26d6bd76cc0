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

  <artifactId>legacyfmt-calcite-tests</artifactId>
  <description>Tests of the adapters under Calcite's own JDBC driver</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-sqlite1</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-q</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-hyper</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.legacyfmt</groupId>
      <artifactId>legacyfmt-tde</artifactId>
      <scope>test</scope>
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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Planning many small queries ends before the optimising compiler pays for itself. -->
          <argLine>${test.jvm.flags} -XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
