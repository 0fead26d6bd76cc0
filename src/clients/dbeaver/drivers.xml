<?xml version="1.0" encoding="UTF-8"?>
<!-- Driver definitions for DBeaver; docs/tools/dbeaver.md says how to add them. Put the jar's full path in both. -->
<drivers>
  <provider id="generic">
    <driver id="legacyfmt-file" name="legacyfmt (file)" class="org.legacyfmt.jdbc.LegacyDriver"
            url="jdbc:legacyfmt:{file}" description="Tableau Hyper files and packages, and flat q tables"
            custom="true" embedded="true" anonymous="true">
      <library type="jar" path="/path/to/legacyfmt-jdbc.jar" custom="true"/>
      <parameter name="read-only-data" value="true"/>
      <parameter name="read-only-meta-data" value="true"/>
      <parameter name="supports-stored-code" value="false"/>
      <parameter name="use-search-string-escape" value="true"/>
    </driver>
    <driver id="legacyfmt-folder" name="legacyfmt (folder)" class="org.legacyfmt.jdbc.LegacyDriver"
            url="jdbc:legacyfmt:{folder}" description="SQLite 1.0 and q databases, and folders of databases"
            custom="true" embedded="true" anonymous="true">
      <library type="jar" path="/path/to/legacyfmt-jdbc.jar" custom="true"/>
      <parameter name="read-only-data" value="true"/>
      <parameter name="read-only-meta-data" value="true"/>
      <parameter name="supports-stored-code" value="false"/>
      <parameter name="use-search-string-escape" value="true"/>
    </driver>
  </provider>
</drivers>
