package org.legacyfmt.core.calcite;

import java.nio.file.Path;
import java.util.List;

/** A file that holds databases and other files, such as a zip. Opening it unpacks none of them. Thread-safe. */
public interface Container {
    Path path();

    /** Its members that a {@link MemberFormat} recognises. There may be none. */
    List<Database> databases();

    /** Its members that hold data which no format reads. */
    List<EmbeddedFile> otherFiles();

    /** Why it has no database, to go after the path in a message: {@code it holds only orders.csv}. */
    String explainEmptiness();

    /** What was amiss in it without costing any data, such as names that could not be read. */
    List<String> warnings();

    /** Its rows in one of the views that its format declares, and none for any other view. */
    List<MetadataView.Row> rows(MetadataView view);
}
