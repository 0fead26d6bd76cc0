package org.legacyfmt.cli.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** How pages are compressed. Both codecs are aircompressor's, as parquet-java's own need native code. */
public enum Codec {
    SNAPPY,
    ZSTD;

    /** A compressor for one thread. */
    BytesInputCompressor newCompressor() {
        Compressor compressor = this == SNAPPY ? new SnappyCompressor() : new ZstdCompressor();
        CompressionCodecName codecName = CompressionCodecName.valueOf(name());
        return new BytesInputCompressor() {
            private final PageBuffer page = new PageBuffer();
            private byte[] output = new byte[0];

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
                return codecName;
            }

            @Override
            public void release() {}
        };
    }
}
