package org.legacyfmt.cli.export;

import org.legacyfmt.session.Session;

/** What all the tables of one run share. */
record ExportContext(
        Session session, ExportRequest request, ExportFolder folder, SourceVersions versions, ExportReport report) {}
