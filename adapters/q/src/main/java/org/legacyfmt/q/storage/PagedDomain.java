package org.legacyfmt.q.storage;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * A domain that is too large to hand out as one dictionary, for one statement. A sparse index gives the offset of every
 * eighth symbol. The pages that the statement touches are kept in memory up to a limit, and any further
 * symbol is read from the file.
 *
 * <p>Pages are shared in the process by their checksum, so appending to the domain loads only its last page again.
 */
final class PagedDomain implements Domain {
    private static final int SYMBOLS_PER_MARK = 8;
    private static final int MARKS_PER_PAGE = 4096;
    private static final int SYMBOLS_PER_PAGE = SYMBOLS_PER_MARK * MARKS_PER_PAGE;
    private static final int READ_STEP = 128 * 1024;

    /** A batch with runs of equal symbols as long as this comes as a dictionary of its runs, as parted columns do. */
    private static final int MIN_RUN = 4;

    private final FileStamp stamp;
    private final List<PageIndex> index;
    private final int size;
    private final ReadContext context;
    private final AtomicReferenceArray<@Nullable Page> pages;
    private final AtomicLong pageBytesLeft;

    /** @param marks where every eighth symbol starts, counted from {@code offset}, and then where the last one ends */
    private record PageIndex(long offset, int[] marks, long checksum) {
        int length() {
            return marks[marks.length - 1];
        }
    }

    /** The pages of one state of a file. */
    record SparseIndex(List<PageIndex> pages, int size) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return (long) pages.size() * MARKS_PER_PAGE * Integer.BYTES;
        }
    }

    private record PageKey(Path file, long offset, int length, long checksum) {}

    private record Page(byte[] bytes) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return bytes.length;
        }
    }

    PagedDomain(FileStamp stamp, SparseIndex sparse, long pageBytes, ReadContext context) {
        this.stamp = stamp;
        this.index = sparse.pages();
        this.size = sparse.size();
        this.context = context;
        this.pages = new AtomicReferenceArray<>(index.size());
        this.pageBytesLeft = new AtomicLong(pageBytes);
    }

    /** Reads a whole file once. Bytes after the last NUL are no symbol. */
    static SparseIndex index(QFile file) {
        Symbols.checkHeader(file);
        List<PageIndex> pages = new ArrayList<>();
        long count = 0;
        long offset = Symbols.HEADER;
        int inPage = SYMBOLS_PER_PAGE;
        while (inPage == SYMBOLS_PER_PAGE) {
            int[] marks = new int[MARKS_PER_PAGE + 1];
            inPage = findMarks(file, offset, marks);
            marks = Arrays.copyOf(marks, IntMath.divide(inPage, SYMBOLS_PER_MARK, RoundingMode.CEILING) + 1);
            int length = marks[marks.length - 1];
            pages.add(new PageIndex(offset, marks, checksum(file.view(offset, length))));
            offset += length;
            count += inPage;
            if (count >= Integer.MAX_VALUE) {
                throw FormatException.overLimit(
                        file.path(), "it has more than " + (Integer.MAX_VALUE - 1) + " symbols");
            }
        }
        return new SparseIndex(List.copyOf(pages), (int) count);
    }

    @Override
    public FileStamp stamp() {
        return stamp;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector lookUp(int[] indices, int count, String place) {
        int[] distinct = new int[count];
        int[] runOfRow = new int[count];
        int runs = 0;
        for (int row = 0; row < count; row++) {
            if (row == 0 || indices[row] != indices[row - 1]) {
                distinct[runs++] = indices[row];
            }
            runOfRow[row] = runs - 1;
        }
        FlatVector symbols = read(distinct, runs, place);
        if (runs == count) {
            return symbols;
        }
        return runs <= count / MIN_RUN ? new DictionaryVector(symbols, runOfRow, count) : symbols.take(runOfRow, count);
    }

    private FlatVector read(int[] indices, int count, String place) {
        VectorBuilder symbols = new VectorBuilder(DataType.VARCHAR, count);
        Allowance allowance = Allowance.forItems(stamp.path());
        QFile file = null;
        try {
            for (int i = 0; i < count; i++) {
                if (indices[i] == size) {
                    symbols.appendNull();
                    continue;
                }
                int number = indices[i] / SYMBOLS_PER_PAGE;
                int mark = indices[i] % SYMBOLS_PER_PAGE / SYMBOLS_PER_MARK;
                int[] marks = index.get(number).marks();
                Page page = page(number);
                byte[] bytes;
                int start;
                if (page != null) {
                    bytes = page.bytes();
                    start = marks[mark];
                } else {
                    file = file == null ? open() : file;
                    start = file.load(index.get(number).offset() + marks[mark], marks[mark + 1] - marks[mark]);
                    bytes = file.window();
                }
                int limit = start + marks[mark + 1] - marks[mark];
                for (int skipped = indices[i] % SYMBOLS_PER_MARK; skipped > 0; skipped--) {
                    start = endOfSymbol(bytes, start, limit) + 1;
                }
                int end = endOfSymbol(bytes, start, limit);
                allowance.take(end - start);
                append(bytes, start, end, symbols, place);
            }
        } finally {
            if (file != null) {
                file.close();
            }
        }
        return symbols.build();
    }

    private void append(byte[] bytes, int start, int end, VectorBuilder symbols, String place) {
        if (start == end) {
            symbols.appendNull();
        } else if (StoredText.isUtf8(context.charset(), bytes, start, end)) {
            symbols.appendBytes(bytes, start, end);
        } else {
            symbols.append(StoredText.decode(context.charset(), bytes, start, end, place));
        }
    }

    /** The index found a NUL before the limit, so none means that the file has been rewritten. */
    private int endOfSymbol(byte[] bytes, int start, int limit) {
        for (int at = start; at < limit; at++) {
            if (bytes[at] == 0) {
                return at;
            }
        }
        throw FormatException.changed(stamp.path());
    }

    /** Returns null once the statement holds as many pages as it may. */
    private @Nullable Page page(int number) {
        Page page = pages.get(number);
        PageIndex entry = index.get(number);
        if (page == null && pageBytesLeft.get() >= entry.length()) {
            PageKey key = new PageKey(stamp.path(), entry.offset(), entry.length(), entry.checksum());
            page = context.cache().share(key, Page.class, entry.length(), () -> load(entry));
            if (pages.compareAndSet(number, null, page)) {
                pageBytesLeft.addAndGet(-entry.length());
            }
        }
        return page;
    }

    private Page load(PageIndex entry) {
        try (QFile file = open()) {
            byte[] bytes = file.copy(entry.offset(), entry.length());
            if (checksum(ByteBuffer.wrap(bytes)) != entry.checksum()) {
                throw FormatException.changed(stamp.path());
            }
            return new Page(bytes);
        }
    }

    private QFile open() {
        return QFile.openAppendable(stamp, context);
    }

    /** Fills the marks of the page that starts at an offset, and returns the number of its symbols. */
    private static int findMarks(QFile file, long offset, int[] marks) {
        Allowance allowance = Allowance.forItems(file.path());
        int count = 0;
        for (long position = offset; position < file.size(); position += READ_STEP) {
            int length = (int) Math.min(READ_STEP, file.size() - position);
            allowance.take(length);
            int first = file.load(position, length);
            byte[] window = file.window();
            int shift = (int) (position - offset) - first + 1;
            for (int at = first; at < first + length; at++) {
                if (window[at] == 0) {
                    // The mark after a symbol's group moves on with each of its symbols.
                    marks[count++ / SYMBOLS_PER_MARK + 1] = at + shift;
                    if (count == SYMBOLS_PER_PAGE) {
                        return count;
                    }
                }
            }
        }
        return count;
    }

    private static long checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return checksum.getValue();
    }
}
