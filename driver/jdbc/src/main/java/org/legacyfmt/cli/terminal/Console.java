package org.legacyfmt.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** The standard streams. What is written is UTF-8 in every locale, and never collides with the line of progress. */
public final class Console implements AutoCloseable {
    private final InputStream in;
    private final StreamKind inKind;
    private final OutputStream bytes;
    private final Writer out;
    private final StreamKind outKind;
    private final PrintStream err;
    private final ProgressLine progress;
    private final Set<String> told = new HashSet<>();
    private volatile boolean closed;

    public Console(InputStream in, StreamKind inKind, OutputStream out, StreamKind outKind, OutputStream err) {
        this.in = in;
        this.inKind = inKind;
        this.bytes = new StandardOutput(out);
        this.out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        this.outKind = outKind;
        this.err = new PrintStream(err, true, UTF_8);
        this.progress = new ProgressLine(this.err);
    }

    /** The streams of this process. */
    public static Console system() {
        Console console = new Console(
                System.in,
                StreamKind.ofDescriptor(0),
                new FileOutputStream(FileDescriptor.out),
                StreamKind.ofDescriptor(1),
                new FileOutputStream(FileDescriptor.err));
        // The reader of a pipe may be drawing on the same terminal, as a pager does.
        if (StreamKind.ofDescriptor(2) == StreamKind.TERMINAL
                && console.outKind != StreamKind.PIPE
                && !System.getenv().getOrDefault("TERM", "dumb").equals("dumb")) {
            console.progress.start();
        }
        return console;
    }

    public InputStream in() {
        return in;
    }

    public boolean readsTerminal() {
        return inKind == StreamKind.TERMINAL;
    }

    /** Buffered standard output. It throws {@link ClosedPipeException} once nobody reads it. */
    public Writer out() {
        return out;
    }

    /** The same stream without a buffer. */
    public OutputStream bytes() {
        return bytes;
    }

    public boolean writesTerminal() {
        return outKind == StreamKind.TERMINAL;
    }

    /** Writes one line to standard output. */
    public void say(String line) throws IOException {
        out.write(DisplayText.escape(line) + "\n");
        out.flush();
    }

    /** Writes one line to standard error. */
    public void tell(String line) {
        if (!closed) {
            progress.erase(true);
            err.println(DisplayText.escape(line));
        }
    }

    public void error(String message) {
        tell("legacyfmt: " + message);
    }

    public void warn(String message) {
        tellOnce("legacyfmt: warning: " + message);
    }

    public void tellOnce(String line) {
        if (told.add(line)) {
            tell(line);
        }
    }

    /** Sets the text of the progress line, which shows only if the work takes long. */
    public void progress(String status) {
        progress(() -> status);
    }

    /** For a status that changes far more often than it is shown. Another thread makes its text. */
    public void progress(Supplier<String> status) {
        progress.set(status);
    }

    /** Erases the progress line and drops later messages, so that Ctrl-C prints no errors from the work it stops. */
    @Override
    public void close() {
        closed = true;
        progress.close();
    }

    private final class StandardOutput extends OutputStream {
        private final OutputStream target;

        StandardOutput(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (writesTerminal() && length > 0) {
                progress.erase(bytes[offset + length - 1] == '\n');
            }
            try {
                target.write(bytes, offset, length);
            } catch (IOException e) {
                throw outKind == StreamKind.PIPE ? new ClosedPipeException(e) : e;
            }
        }
    }
}
