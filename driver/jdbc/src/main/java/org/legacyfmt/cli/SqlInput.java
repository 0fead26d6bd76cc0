package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The places that SQL comes from: an argument, a file or standard input. */
final class SqlInput {
    private static final String STANDARD_INPUT = "-";

    /** More than the longest SQL takes in any encoding, so that a database given as SQL cannot fill the heap. */
    private static final int MAX_SCRIPT_BYTES = 8 << 20;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read the SQL from a file.")
    private @Nullable Path file;

    @Option(
            names = "--sql-charset",
            paramLabel = "NAME",
            description = "The encoding of that file or of standard input, if it is not UTF-8.")
    private Charset charset = UTF_8;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** Empty if the arguments give no SQL, and standard input is a terminal or is empty. */
    Optional<String> read(@Nullable String sql, Console console) {
        if (sql != null && file != null) {
            throw usageError("Give the SQL or --file, not both");
        }
        if (file != null && !file.toString().equals(STANDARD_INPUT)) {
            return Optional.of(readFile(file));
        }
        if (file != null || STANDARD_INPUT.equals(sql)) {
            return Optional.of(readStandardInput(console));
        }
        if (sql == null) {
            return console.readsTerminal()
                    ? Optional.empty()
                    : Optional.of(readStandardInput(console)).filter(text -> !text.isBlank());
        }
        if (new File(sql).isFile()) {
            throw usageError(sql + " is a file; to run the SQL in it, write --file " + sql);
        }
        return Optional.of(sql);
    }

    private String readFile(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return decode(in, path.toString());
        } catch (IOException e) {
            throw CommandException.cannot("read " + path, e);
        }
    }

    private String readStandardInput(Console console) {
        console.progress(console.readsTerminal() ? "" : "Waiting for SQL on standard input");
        try {
            return decode(console.in(), "standard input");
        } catch (IOException e) {
            throw CommandException.cannot("read standard input", e);
        }
    }

    private String decode(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(MAX_SCRIPT_BYTES);
        if (bytes.length == MAX_SCRIPT_BYTES) {
            throw new CommandException("There is too much in " + name + " for it to be SQL");
        }
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(
                    "The SQL in " + name + " is not " + charset
                            + "; name its encoding with --sql-charset, such as UTF-16 or windows-1252",
                    e);
        }
    }

    private ParameterException usageError(String message) {
        return new ParameterException(requireNonNull(command).commandLine(), message);
    }
}
