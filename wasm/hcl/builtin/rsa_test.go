package builtin

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"math/big"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openSSH(key *rsa.PrivateKey, cipher string) []byte {
	fields := func(to []byte, values ...string) []byte {
		for _, value := range values {
			to = append(binary.BigEndian.AppendUint32(to, uint32(len(value))), value...)
		}
		return to
	}
	exponent := big.NewInt(int64(key.E))
	secret := fields(make([]byte, 8), "ssh-rsa", "\x00"+string(key.N.Bytes()), string(exponent.Bytes()), string(key.D.Bytes()))
	head := fields([]byte("openssh-key-v1\x00"), cipher, "none", "")
	return fields(append(head, 0, 0, 0, 1), "public", string(secret))
}

func TestRSADecrypt(t *testing.T) {
	key := must(rsa.GenerateKey(rand.Reader, 1024))
	ciphertext := base64.StdEncoding.EncodeToString(must(rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("héllo"))))
	armour := func(kind string, data []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	pkcs1 := armour("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key))
	for _, c := range []struct{ reason, ciphertext, key, want string }{
		{"PKCS #1", ciphertext, pkcs1, "héllo"},
		{"PKCS #8", ciphertext, armour("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))), "héllo"},
		{"OpenSSH", ciphertext, armour("OPENSSH PRIVATE KEY", openSSH(key, "none")), "héllo"},
		{"a passphrase", ciphertext, armour("OPENSSH PRIVATE KEY", openSSH(key, "aes256-ctr")), "passphrase protected"},
		{"a cut key", ciphertext, armour("OPENSSH PRIVATE KEY", openSSH(key, "none")[:90]), "invalid openssh private key"},
		{"no key", ciphertext, "", "no key found"},
		{"bad padding", "AQID", pkcs1, "decryption error"},
		{"bad base64", "!", pkcs1, "must be base64-encoded"},
	} {
		got, err := rsaDecrypt([]string{c.ciphertext, c.key})
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %s", c.reason, got, err, c.want)
		}
	}
}
