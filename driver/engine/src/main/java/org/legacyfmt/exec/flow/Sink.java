package org.legacyfmt.exec.flow;

import java.util.function.UnaryOperator;
import org.legacyfmt.core.vector.Batch;

/** Takes rows on one lane. */
public interface Sink {
    /** Takes what it needs from a batch, which is valid only during the call. */
    void add(Batch batch);

    /** Called once the lane has had all its rows, usually on its own thread. */
    default void finish() {}

    /** A sink that changes each batch and passes it on to this one. */
    default Sink after(UnaryOperator<Batch> change) {
        Sink target = this;
        return new Sink() {
            @Override
            public void add(Batch batch) {
                target.add(change.apply(batch));
            }

            @Override
            public void finish() {
                target.finish();
            }
        };
    }
}
