package org.legacyfmt.cli.encode;

import java.io.IOException;
import java.util.List;
import org.legacyfmt.core.vector.Batch;

/** Writes one result in one format. Chunks of rows are encoded side by side, and appended in order. */
public interface Encoder {
    /** Something to do on the writing thread, once all that came before it is done. */
    interface Step {
        void run() throws IOException;
    }

    /** The bytes of values that make a full chunk. With 0, each batch is one. */
    long chunkBytes();

    /** Does the costly work, on any thread, and returns the step that appends the outcome. */
    Step encode(List<Batch> chunk, ValueChanges changes);

    /** Writes what follows the last chunk, and leaves the stream open. */
    void finish() throws IOException;
}
