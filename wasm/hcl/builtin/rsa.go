package builtin

import (
	"bytes"
	"encoding/asn1"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/zclconf/go-cty/cty/function"
)

// privateKey is the start of a PKCS #1 key. The arithmetic is done here because crypto/x509 and crypto/rsa would not
// fit the binary's budget, and a playground has no timing to hide.
type privateKey struct {
	Version int
	N       *big.Int
	E       int
	D       *big.Int
}

var (
	errDecryption = errors.New("failed to decrypt: crypto/rsa: decryption error")
	errNotRSA     = errors.New("invalid private key type: must be an RSA key")
	errProtected  = errors.New("invalid private key: ssh: this private key is passphrase protected")
	errMalformed  = errors.New("invalid ASN1 data in the given private key")
	rsaAlgorithm  = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 1}
)

// rsaDecrypt undoes RSA with PKCS #1 v1.5 padding.
func rsaDecrypt(args []string) (string, error) {
	ciphertext, err := base64.StdEncoding.DecodeString(args[0])
	if err != nil {
		return "", function.NewArgErrorf(0, "failed to decode input %q: cipher text must be base64-encoded", args[0])
	}
	key, err := readPrivateKey(args[1])
	if err != nil {
		return "", function.NewArgError(1, err)
	}
	number := new(big.Int).SetBytes(ciphertext)
	if number.Cmp(key.N) >= 0 || key.D.Sign() <= 0 {
		return "", errDecryption
	}
	padded := number.Exp(number, key.D, key.N).FillBytes(make([]byte, (key.N.BitLen()+7)/8))
	rest, marked := bytes.CutPrefix(padded, []byte{0, 2})
	padding, message, ended := bytes.Cut(rest, []byte{0})
	if !marked || !ended || len(padding) < 8 {
		return "", errDecryption
	}
	return string(message), nil
}

func readPrivateKey(text string) (privateKey, error) {
	block, _ := pem.Decode([]byte(text))
	switch {
	case block == nil:
		return privateKey{}, errors.New("invalid private key: ssh: no key found")
	case strings.Contains(block.Headers["Proc-Type"], "ENCRYPTED"):
		return privateKey{}, errProtected
	}
	switch block.Type {
	case "RSA PRIVATE KEY":
		return readPKCS1(block.Bytes)
	case "PRIVATE KEY":
		return readPKCS8(block.Bytes)
	case "OPENSSH PRIVATE KEY":
		return readOpenSSH(block.Bytes)
	case "EC PRIVATE KEY", "DSA PRIVATE KEY":
		return privateKey{}, errNotRSA
	}
	return privateKey{}, fmt.Errorf("invalid private key: ssh: unsupported key type %q", block.Type)
}

func readPKCS1(der []byte) (key privateKey, err error) {
	if _, err := asn1.Unmarshal(der, &key); err != nil {
		return key, errMalformed
	}
	return key, nil
}

func readPKCS8(der []byte) (privateKey, error) {
	var wrapped struct {
		Version   int
		Algorithm struct{ ID asn1.ObjectIdentifier }
		Key       []byte
	}
	if _, err := asn1.Unmarshal(der, &wrapped); err != nil {
		return privateKey{}, errMalformed
	}
	if !wrapped.Algorithm.ID.Equal(rsaAlgorithm) {
		return privateKey{}, errNotRSA
	}
	return readPKCS1(wrapped.Key)
}

// readOpenSSH reads the openssh-key-v1 format, whose fields each start with their length.
func readOpenSSH(data []byte) (privateKey, error) {
	data, intact := bytes.CutPrefix(data, []byte("openssh-key-v1\x00"))
	take := func(count uint32) (taken []byte) {
		if intact = intact && uint64(count) <= uint64(len(data)); intact {
			taken, data = data[:count], data[count:]
		}
		return taken
	}
	field := func() []byte {
		if size := take(4); intact {
			return take(binary.BigEndian.Uint32(size))
		}
		return nil
	}
	if cipher := field(); intact && string(cipher) != "none" {
		return privateKey{}, errProtected
	}
	// Skipped: the key derivation and its options, the count of keys, the public key, and two check numbers.
	_, _, _, _ = field(), field(), take(4), field()
	data = field()
	take(8)
	if algorithm := field(); intact && string(algorithm) != "ssh-rsa" {
		return privateKey{}, errNotRSA
	}
	modulus, _, exponent := field(), field(), field()
	if !intact {
		return privateKey{}, errors.New("invalid private key: ssh: invalid openssh private key format")
	}
	return privateKey{N: new(big.Int).SetBytes(modulus), D: new(big.Int).SetBytes(exponent)}, nil
}
