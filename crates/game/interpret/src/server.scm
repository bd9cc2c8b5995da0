;; Runs a person's rules in Guile's sandbox, and answers each line of standard input with a line.

(use-modules (ice-9 rdelim) (ice-9 sandbox) (srfi srfi-1))

;; The modules that rules may ask for. None reaches outside the process.
(define libraries '((srfi srfi-1) (srfi srfi-11) (srfi srfi-26) (ice-9 match) (ice-9 receive)))

(define sandbox
  (make-sandbox-module
   (append all-pure-and-impure-bindings
           '(((guile) error))
           (map (lambda (name) (cons name (module-map (lambda (symbol _) symbol) (resolve-interface name))))
                libraries))))

;; The sandbox needs a time limit, but kibitz ends this process long before it.
(define (run expression)
  (eval-in-sandbox expression #:module sandbox #:sever-module? #f #:time-limit 60 #:allocation-limit 400000000))

(define line-number 0)

(define (load-file name)
  (call-with-input-file name
    (lambda (port)
      (let next ()
        (let ((form (catch #t
                      (lambda () (read port))
                      (lambda error (set! line-number (+ 1 (port-line port))) (apply throw error)))))
          (unless (eof-object? form)
            (set! line-number (+ 1 (or (source-property form 'line) (port-line port))))
            (if (and (pair? form) (eq? (car form) 'use-modules))
                (for-each (lambda (name) (unless (member name libraries) (error "rules cannot use the module" name)))
                          (cdr form))
                (run form))
            (next)))))
    #:encoding "UTF-8")
  (set! line-number 0))

;; What stands for each thing that a board can hold. The pieces are added at the start.
(define signs '((none . #\.) (hole . #\#)))

;; The letters of x's pieces, of o's and of the neutral ones, between slashes.
(define (letters)
  (let ((pieces (if (module-defined? sandbox 'declared-pieces) (run '(declared-pieces)) '((x x) (o o)))))
    (for-each (lambda (piece)
                (let ((text (format #f "~a" (car piece))))
                  (unless (and (= (string-length text) 1) (string-every char-set:graphic text) (memq (cadr piece) '(x o neither)))
                    (error "not a letter with x, o or neither:" piece))
                  (set! signs (acons (car piece) (string-ref text 0) signs))))
              pieces)
    (string-join (map (lambda (side)
                        (list->string (filter-map (lambda (piece) (and (eq? (cadr piece) side) (assq-ref signs (car piece)))) pieces)))
                      '(x o neither))
                 "/")))

(define (board->text board)
  (unless (and (list? board) (every (lambda (row) (and (list? row) (every (lambda (piece) (assq piece signs)) row))) board))
    (error "not a list of rows of none, hole and the pieces:" board))
  (string-join (map (lambda (row) (list->string (map (lambda (piece) (assq-ref signs piece)) row))) board) "/"))

(define (text->board text)
  (map (lambda (row) (map (lambda (sign) (car (find (lambda (entry) (char=? (cdr entry) sign)) signs))) (string->list row)))
       (string-split text #\/)))

(define (start)
  (for-each load-file '("preamble" "rules"))
  (let* ((player (run 'first-player))
         (pieces (letters))
         (remembers? (and (every (lambda (name) (module-defined? sandbox name)) '(remembers? legal-moves-after))
                          (run 'remembers?))))
    (unless (memq player '(x o)) (error "first-player is not x or o:" player))
    (list (symbol->string player) (board->text (run 'initial-board)) pieces (if remembers? "remembers" "forgets"))))

(define (answer line)
  (let* ((words (string-split line #\space))
         (position `(',(string->symbol (car words)) ',(text->board (cadr words))))
         (history (map text->board (cddr words)))
         (ask (lambda (name)
                (run (if (null? history) `(,name ,@position) `(,(symbol-append name '-after) ',history ,@position)))))
         (outcome (ask 'outcome)))
    (case outcome
      ((x-wins) '("x_wins"))
      ((o-wins) '("o_wins"))
      ((draw) '("draw"))
      ((#f) (let ((moves (ask 'legal-moves)))
              (unless (list? moves) (error "legal-moves gives no list:" moves))
              (cons "none" (map board->text moves))))
      (else (error "the outcome is not x-wins, o-wins, draw or #f:" outcome)))))

(define (cause key arguments)
  (case key
    ((limit-exceeded out-of-memory stack-overflow) "the rules run out of memory, as in an endless recursion")
    (else (let ((text (call-with-output-string (lambda (port) (print-exception port #f key arguments)))))
            (string-join (string-tokenize text) " ")))))

(define (reply thunk)
  (write-line (catch #t
                (lambda () (string-join (cons "ok" (thunk)) " "))
                (lambda (key . arguments) (format #f "error ~a ~a" line-number (cause key arguments)))))
  (force-output))

(set-port-encoding! (current-output-port) "UTF-8")
(reply start)
(do ((line (read-line) (read-line))) ((eof-object? line))
  (reply (lambda () (answer line))))
