(use-modules (srfi srfi-1))

;; The list of results, for every choice of each (name in values) that passes the tests between.
(define-syntax cases
  (syntax-rules (in)
    ((_ result) (let ((value result)) (if value (list value) '())))
    ((_ (name in values) more ...) (append-map (lambda (name) (cases more ...)) values))
    ((_ test more ...) (if test (cases more ...) '()))))
