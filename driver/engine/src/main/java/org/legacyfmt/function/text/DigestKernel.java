package org.legacyfmt.function.text;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;

/** The digest of each value's stored bytes, as bytes or as hexadecimal text. */
final class DigestKernel implements Kernel {
    private static final HexFormat HEX = HexFormat.of();

    private final MessageDigest digest;
    private final boolean givesText;
    private final byte[] hex;
    private final Gatherer gatherer = new Gatherer();
    private final TextBuffer results = new TextBuffer();

    DigestKernel(MessageDigest digest, boolean givesText) {
        this.digest = digest;
        this.givesText = givesText;
        this.hex = new byte[2 * digest.getDigestLength()];
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        BytesVector values = (BytesVector) gatherer.flatten(arguments[0]);
        results.clear(size);
        for (int row = 0; row < size; row++) {
            if (!values.isNull(row)) {
                digest.update(values.data(), values.starts()[row], values.ends()[row] - values.starts()[row]);
                results.append(givesText ? toHex(digest.digest()) : digest.digest());
            }
            results.endRow(row);
        }
        return results.build(values.nulls(), size);
    }

    private byte[] toHex(byte[] hash) {
        for (int i = 0; i < hash.length; i++) {
            hex[2 * i] = (byte) HEX.toHighHexDigit(hash[i]);
            hex[2 * i + 1] = (byte) HEX.toLowHexDigit(hash[i]);
        }
        return hex;
    }
}
