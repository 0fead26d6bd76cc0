package org.legacyfmt.cli.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses pages with aircompressor, as parquet-java's own codecs need Hadoop and native code. For one thread. */
final class PageCompressor implements BytesInputCompressor {
    private final Codec codec;
    private final Compressor compressor;
    private final PageBuffer page = new PageBuffer();
    private byte[] output = new byte[0];

    PageCompressor(Codec codec) {
        this.codec = codec;
        compressor = codec == Codec.SNAPPY ? new SnappyCompressor() : new ZstdCompressor();
    }

    @Override
    public BytesInput compress(BytesInput bytes) throws IOException {
        page.clear();
        bytes.writeAllTo(page);
        int room = compressor.maxCompressedLength(page.size());
        if (output.length < room) {
            output = new byte[room];
        }
        int length = compressor.compress(page.array(), 0, page.size(), output, 0, room);
        return BytesInput.from(Arrays.copyOf(output, length));
    }

    @Override
    public CompressionCodecName getCodecName() {
        return CompressionCodecName.valueOf(codec.name());
    }

    @Override
    public void release() {}
}
